import {
  type Contest,
  type ContestTerms,
  checkEntrants,
  checkHeatTerms,
  formatChips,
  type HeatTerms,
  MAX_HEAT_SEATS,
  planOf,
  type RoomInfo,
} from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";
import { parseCount, parseWholeChips } from "./typed-numbers.ts";

export const ENDINGS = ["rounds", "time", "host"] as const;

export const KINDS = ["contest", "tournament"] as const;

export type ContestField =
  | "time"
  | "rounds"
  | "secretRounds"
  | "minRounds"
  | "startingBalance"
  | "rebuys"
  | "seats"
  | "advance"
  | "heatRounds"
  | "secretBets";

/** A contest as the form holds it, with numbers as they were typed. */
export interface ContestDraft extends Record<ContestField, string> {
  kind: (typeof KINDS)[number];
  ending: (typeof ENDINGS)[number];
  /** A tournament's. */
  inTurn: boolean;
  hostStarts: boolean;
  /** Either makes a contest of so many rounds a tournament's final, with every guest in it. */
  friendsInTurn: boolean;
  friendsSecretBet: boolean;
}

const USUAL_ROUNDS = 20;
export const USUAL_HEATS = { seats: 7, advance: 2, inTurn: true, secretBets: 1 };
const USUAL_HEAT_ROUNDS = 8;
/** A friends' final has at least these, so that whoever has come since is in it when guests play again. */
const FRIENDS_SEATS = 14;
const USUAL_MS = 2 * 3_600_000;
const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const STEP_MS = 5 * MINUTE_MS;

/** As a time field holds it, by this device's clock. */
export function timeFieldOf(at: number): string {
  const time = new Date(at);
  return [time.getHours(), time.getMinutes()].map((part) => String(part).padStart(2, "0")).join(":");
}

/**
 * The next time that this device's clock shows `typed`, which is as a time field gives it.
 * Null if it is no time, or if the clocks are about to go forward past it.
 */
export function nextTimeOf(typed: string, now: number): number | null {
  const [, hours, minutes] = /^([01]\d|2[0-3]):([0-5]\d)/.exec(typed) ?? [];
  if (!hours) return null;
  const minutesLeft = (at: number): number => {
    const time = new Date(at);
    return ((Number(hours) - time.getHours()) * 60 + Number(minutes) - time.getMinutes() + DAY_MINUTES) % DAY_MINUTES;
  };
  // Minute by minute, because a day on which the clocks change repeats some times or lacks them.
  for (let at = now - (now % MINUTE_MS) + MINUTE_MS; ; at += MINUTE_MS) {
    const [before, left] = [minutesLeft(at - MINUTE_MS), minutesLeft(at)];
    if (left === 0) return at;
    if (before > 0 && left - before > DAY_MINUTES / 2) return null;
  }
}

function wasFriendsFinal({ heats, stage }: Contest): boolean {
  const hasChoice = !!heats?.inTurn || heats?.secretBets === 1;
  return hasChoice && heats.advance === 1 && heats.seats >= FRIENDS_SEATS && stage?.number === 1 && stage.heats === 1;
}

/** As the last contest was, and for as long. A dealer of real cards sets the pace, so there the host starts each heat. */
export function contestDraftOf(
  { contest, startingBalance, rebuys, topUps }: RoomInfo,
  tableCount: number,
  now: number,
  hasRealCards = false,
): ContestDraft {
  const friends = contest && tableCount === 1 && wasFriendsFinal(contest) ? contest.heats : undefined;
  const last = friends ? undefined : contest?.heats;
  const heats: HeatTerms = last ?? { ...USUAL_HEATS, hostStarts: hasRealCards };
  const lastedMs = contest?.endsAt ? Math.max(STEP_MS, contest.endsAt - contest.startedAt) : USUAL_MS;
  const end = Math.ceil((now + lastedMs) / STEP_MS) * STEP_MS;
  const byRounds = tableCount === 1 && (!contest || contest.rounds !== undefined);
  return {
    kind: last ? "tournament" : "contest",
    seats: String(heats.seats),
    advance: String(heats.advance),
    heatRounds: String((last && contest?.rounds) ?? USUAL_HEAT_ROUNDS),
    secretBets: String(heats.secretBets || ""),
    inTurn: !!heats.inTurn,
    hostStarts: !!heats.hostStarts,
    friendsInTurn: !!friends?.inTurn,
    friendsSecretBet: !!friends?.secretBets,
    ending: byRounds ? "rounds" : contest && !contest.endsAt && !contest.rounds ? "host" : "time",
    time: timeFieldOf(end),
    rounds: String(contest?.rounds ?? USUAL_ROUNDS),
    secretRounds: String(contest?.secretRounds || ""),
    // Otherwise, where everybody loses, a guest who never bet would win.
    minRounds: String(contest && !contest.heats ? contest.minRounds || "" : 1),
    startingBalance: formatChips(startingBalance),
    rebuys: String(topUps ? (rebuys ?? "") : 0),
  };
}

export function hasHeats({ kind, ending, friendsInTurn, friendsSecretBet }: ContestDraft): boolean {
  return kind === "tournament" || (ending === "rounds" && (friendsInTurn || friendsSecretBet));
}

interface ReadContest {
  terms: ContestTerms;
  /** A tournament has no rebuys, and leaves the room's as they are. */
  settings: { startingBalance: number; rebuys?: number | null };
  faults: Partial<Record<ContestField, keyof Texts["host"]["fault"]>>;
  /** The most that a field which is `tooMany` can take. */
  limit?: number;
  /** How many heats each stage has. */
  plan?: number[];
}

function readHeats(
  draft: ContestDraft,
  entrants: number,
  faults: ReadContest["faults"],
): Omit<ReadContest, "settings"> {
  const isFriends = draft.kind === "contest";
  const count = (field: ContestField, least: number, fault: "rounds" | "count" | "heatSeats" | "advance"): number => {
    const value = parseCount(draft[field].trim() || "0") ?? -1;
    if (value < least) faults[field] = fault;
    return value;
  };
  const roundsField = isFriends ? "rounds" : "heatRounds";
  const heats: HeatTerms = isFriends
    ? {
        seats: Math.min(MAX_HEAT_SEATS, Math.max(FRIENDS_SEATS, entrants)),
        advance: 1,
        inTurn: draft.friendsInTurn,
        secretBets: Number(draft.friendsSecretBet),
      }
    : {
        seats: count("seats", 2, "heatSeats"),
        advance: count("advance", 1, "advance"),
        inTurn: draft.inTurn,
        secretBets: count("secretBets", 0, "count"),
        hostStarts: draft.hostStarts,
      };
  if (heats.seats > MAX_HEAT_SEATS) faults.seats = "heatSeats";
  const terms = { rounds: count(roundsField, 1, "rounds"), heats };
  if (faults.seats || faults.advance || faults.secretBets || faults[roundsField]) return { terms, faults };
  const { field, limit } = (checkHeatTerms(terms) ?? checkEntrants(entrants, heats))?.error.details ?? {};
  if (!field) return { terms, faults, ...(entrants > 1 && { plan: planOf(entrants, heats) ?? [] }) };
  faults[field === "rounds" ? roundsField : (String(field).replace("heats.", "") as ContestField)] = "tooMany";
  return { terms, faults, limit: Number(limit) };
}

/** It may be sent only if there are no faults. `entrants` counts only where it has heats. */
export function readContestDraft(draft: ContestDraft, now: number, entrants = 0): ReadContest {
  const faults: ReadContest["faults"] = {};
  const read = (
    field: ContestField,
    value: number | null,
    fault: ReadContest["faults"][ContestField] & string,
  ): number => {
    if (value === null) faults[field] = fault;
    return value ?? 0;
  };
  const startingBalance = read("startingBalance", parseWholeChips(draft.startingBalance), "chips");
  if (hasHeats(draft)) return { ...readHeats(draft, entrants, faults), settings: { startingBalance } };
  const optional = (field: ContestField): number | null =>
    draft[field].trim() ? read(field, parseCount(draft[field]), "count") : null;
  const terms: ContestTerms = {};
  if (draft.ending === "time")
    terms.endsAt = read("time", nextTimeOf(draft.time, now), draft.time ? "skippedTime" : "clock");
  if (draft.ending === "rounds") terms.rounds = read("rounds", parseCount(draft.rounds) || null, "rounds");
  for (const field of terms.rounds === undefined
    ? (["minRounds"] as const)
    : (["secretRounds", "minRounds"] as const)) {
    const count = optional(field);
    if (count) terms[field] = count;
    if (count && terms.rounds && count > terms.rounds) faults[field] = "aboveRounds";
  }
  return { terms, settings: { startingBalance, rebuys: optional("rebuys") }, faults };
}
