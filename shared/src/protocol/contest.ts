import type { Contest, ContestTerms } from "../contract/types.ts";
import { invalid, type Refused, refuse } from "./errors.ts";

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

/** A contest keeps the amount that it began with, so that latecomers and rebuys are level with the rest. */
export function startingBalanceOf(settings: { startingBalance: number }, contest: Contest | null): number {
  return contest && contest.state !== "ended" ? contest.startingBalance : settings.startingBalance;
}

export function roundsLeft({ rounds, roundsPlayed }: Contest): number | null {
  return rounds === undefined ? null : rounds - roundsPlayed;
}

/** Whether every open round has been played, and the contest has yet to end. */
export function isInSecretRounds(contest: Contest): boolean {
  const { secretRounds = 0, state } = contest;
  return (
    secretRounds > 0 && (state === "running" || state === "finishing") && (roundsLeft(contest) ?? 0) <= secretRounds
  );
}

export function checkTerms(
  { endsAt, rounds, secretRounds = 0, minRounds = 0 }: ContestTerms,
  now: number,
): Refused | null {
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
  return null;
}

/** Even a contest that was ended at once is played again for this long. */
const SHORTEST_REPEAT_MS = 60_000;

/**
 * The terms on which guests play an ended contest again. Nobody is there to end it, so one that the host ended, or
 * whose rounds can no longer be counted, gets the time that it took.
 */
export function termsAgain(last: Contest, tables: number, now: number): ContestTerms {
  const { rounds, secretRounds, minRounds, endsAt, startedAt, endedAt = now } = last;
  const byRounds = rounds !== undefined && tables === 1;
  const lengthMs = Math.max(SHORTEST_REPEAT_MS, (endsAt ?? endedAt) - startedAt);
  return {
    ...((endsAt !== undefined || !byRounds) && { endsAt: now + lengthMs }),
    ...(byRounds && { rounds, ...(secretRounds !== undefined && { secretRounds }) }),
    ...(minRounds !== undefined && { minRounds }),
  };
}
