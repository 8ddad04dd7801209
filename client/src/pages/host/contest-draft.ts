import { CHIP, type ContestTerms, formatChips, parseChips, type RoomInfo } from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";
import { parseWholeChips } from "./table-draft.ts";

export const ENDINGS = ["rounds", "time", "host"] as const;

export type ContestField = "time" | "rounds" | "secretRounds" | "minRounds" | "startingBalance" | "rebuys";

/** A contest as the form holds it, with numbers as they were typed. */
export interface ContestDraft extends Record<ContestField, string> {
  ending: (typeof ENDINGS)[number];
}

const USUAL_ROUNDS = 20;
const USUAL_MS = 2 * 3_600_000;
const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const STEP_MS = 5 * MINUTE_MS;

/** A whole number as people type it, nought included. */
export function parseCount(text: string): number | null {
  const amount = parseChips(text);
  return amount !== null && amount % CHIP === 0 ? amount / CHIP : null;
}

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

/** As the last contest was, and for as long. */
export function contestDraftOf(
  { contest, startingBalance, rebuys, topUps }: RoomInfo,
  tableCount: number,
  now: number,
): ContestDraft {
  const lastedMs = contest?.endsAt ? Math.max(STEP_MS, contest.endsAt - contest.startedAt) : USUAL_MS;
  const end = Math.ceil((now + lastedMs) / STEP_MS) * STEP_MS;
  const byRounds = tableCount === 1 && (!contest || contest.rounds !== undefined);
  return {
    ending: byRounds ? "rounds" : contest && !contest.endsAt && !contest.rounds ? "host" : "time",
    time: timeFieldOf(end),
    rounds: String(contest?.rounds ?? USUAL_ROUNDS),
    secretRounds: String(contest?.secretRounds || ""),
    // Otherwise, where everybody loses, a guest who never bet would win.
    minRounds: String(contest ? contest.minRounds || "" : 1),
    startingBalance: formatChips(startingBalance),
    rebuys: String(topUps ? (rebuys ?? "") : 0),
  };
}

interface ReadContest {
  terms: ContestTerms;
  settings: { startingBalance: number; rebuys: number | null };
  faults: Partial<Record<ContestField, keyof Texts["host"]["fault"]>>;
}

/** It may be sent only if there are no faults. */
export function readContestDraft(draft: ContestDraft, now: number): ReadContest {
  const faults: ReadContest["faults"] = {};
  const read = (
    field: ContestField,
    value: number | null,
    fault: ReadContest["faults"][ContestField] & string,
  ): number => {
    if (value === null) faults[field] = fault;
    return value ?? 0;
  };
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
  const startingBalance = read("startingBalance", parseWholeChips(draft.startingBalance), "chips");
  return { terms, settings: { startingBalance, rebuys: optional("rebuys") }, faults };
}
