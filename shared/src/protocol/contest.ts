import type { Contest, ContestTerms, TableView } from "../contract/types.ts";
import { invalid, type Refused, refuse } from "./errors.ts";
import { checkHeatTerms, isHeatOn, isTournamentOn } from "./tournament.ts";

export function isTimeUp({ endsAt }: Contest, now: number): boolean {
  return endsAt !== undefined && now >= endsAt;
}

/** A contest is over when its time is, whether or not anything has yet noted that. */
export function contestAt(contest: Contest, now: number): Contest {
  return contest.state === "running" && isTimeUp(contest, now) ? { ...contest, state: "finishing" } : contest;
}

/** Why no bet is taken and no round opens, or null if play goes on. */
export function checkContest(contest: Contest | null | undefined): Refused | null {
  return contest && contest.state !== "running" ? refuse("contest-holds", { kind: contest.state }) : null;
}

/** Why a room with this contest, if any, takes no rebuy now. */
export function checkRebuy(contest: Contest | null | undefined): Refused | null {
  return checkContest(contest) ?? (isTournamentOn(contest) ? refuse("no-rebuys", { kind: "tournament" }) : null);
}

/** Whether a tournament is running, and this table has no heat of it to play. */
export function isBetweenHeats({ contest, heat }: Pick<TableView, "contest" | "heat">): boolean {
  return isTournamentOn(contest) && contest?.state === "running" && !isHeatOn(heat);
}

/** `checkContest` for one table, which in a tournament also waits for a heat. */
export function checkPlay(view: Pick<TableView, "contest" | "heat">): Refused | null {
  return isBetweenHeats(view) ? refuse("contest-holds", { kind: "waiting" }) : checkContest(view.contest);
}

/** A contest keeps the amount that it began with, so that latecomers and rebuys are level with the rest. */
export function startingBalanceOf(settings: { startingBalance: number }, contest: Contest | null): number {
  return contest && contest.state !== "ended" ? contest.startingBalance : settings.startingBalance;
}

/** Null for a tournament too, where each heat counts its own. */
export function roundsLeft({ rounds, roundsPlayed, heats }: Contest): number | null {
  return rounds === undefined || heats ? null : rounds - roundsPlayed;
}

/** Whether every open round has been played, and the contest has yet to end. */
export function isInSecretRounds(contest: Contest): boolean {
  const { secretRounds = 0, state } = contest;
  return (
    secretRounds > 0 && (state === "running" || state === "finishing") && (roundsLeft(contest) ?? 0) <= secretRounds
  );
}

export function hasSecretBets(contest: Contest | null): boolean {
  return isTournamentOn(contest) && !!contest?.heats?.secretBets;
}

export function checkTerms(terms: ContestTerms, now: number): Refused | null {
  const { endsAt, rounds, secretRounds = 0, minRounds = 0 } = terms;
  if (endsAt !== undefined && endsAt <= now) {
    return invalid({ field: "endsAt", rule: "past", problem: "endsAt: must be in the future, in Unix milliseconds" });
  }
  if (secretRounds > 0 && rounds === undefined) {
    return invalid({ field: "secretRounds", rule: "form", problem: "secretRounds: needs rounds" });
  }
  for (const [field, count] of Object.entries({ secretRounds, minRounds })) {
    if (rounds !== undefined && count > rounds) {
      return invalid({ field, rule: "max", limit: rounds, problem: `${field}: must be at most the ${rounds} rounds` });
    }
  }
  return checkHeatTerms(terms);
}

/** Even a contest that was ended at once is played again for this long. */
const SHORTEST_REPEAT_MS = 60_000;

/**
 * The terms on which guests play an ended contest again. Nobody is there to end it, so one that the host ended, or
 * whose rounds can no longer be counted, gets the time that it took.
 */
export function termsAgain(last: Contest, tables: number, now: number): ContestTerms {
  const { rounds, secretRounds, minRounds, endsAt, startedAt, endedAt = now } = last;
  if (last.heats && rounds) {
    const { hostStarts: _hostStarts, ...heats } = last.heats;
    return { rounds, heats };
  }
  const byRounds = rounds !== undefined && tables === 1;
  const lengthMs = Math.max(SHORTEST_REPEAT_MS, (endsAt ?? endedAt) - startedAt);
  return {
    ...((endsAt !== undefined || !byRounds) && { endsAt: now + lengthMs }),
    ...(byRounds && { rounds, ...(secretRounds !== undefined && { secretRounds }) }),
    ...(minRounds !== undefined && { minRounds }),
  };
}
