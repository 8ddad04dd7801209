import { isDeepStrictEqual } from "node:util";
import { checkContest, contestAt, isInSecretRounds } from "@baccarat/shared";
import type { ContestEvent } from "../contest/chart.ts";
import { decide } from "../contest/decide.ts";
import type { Draft } from "./draft.ts";
import { currentStakes, publishStakes } from "./slips.ts";

// A table's part in its room's contest. The chart reads only the view's copy of it.

/** A round is secret or open from before its first stake until the next round begins. */
export function markSecrecy(draft: Draft): void {
  const { contest, secret = false, phase } = draft.view;
  if (!contest || phase !== "betting" || isInSecretRounds(contest) === secret) return;
  if (currentStakes(draft).bettors > 0) return;
  publishStakes(draft);
  draft.emit({ type: "secrecyChanged", secret: !secret });
}

/** Brings the view up to the room's contest, and to the time. Every draft begins with this. */
export function followContest(draft: Draft): void {
  const { view, state, moment } = draft;
  const contest = state.contest && contestAt(state.contest, moment.now);
  if (!contest || view.closed || isDeepStrictEqual(contest, view.contest)) return;
  draft.emit({ type: "contestChanged", contest });
  // So that a contest's first round gets its whole time for bets.
  const isNew = contest.number !== view.contest?.number;
  if (isNew && view.phase === "betting" && view.deadline !== null)
    draft.emit({ type: "deadlineChanged", deadline: null });
  markSecrecy(draft);
}

/** A round counts if its guests could bet on it with the contest's chips. */
export function enterRound(draft: Draft): void {
  const { contest } = draft.view;
  if (!contest?.rounds) return;
  const hasBegun = checkContest(contest) === null || (contest.state === "finishing" && draft.view.stakes.bettors > 0);
  draft.changeSecrets({ countsFor: hasBegun ? contest.number : undefined });
}

/** The contest's chart decides what follows, and that lands in the commit that pays the round. */
export function reportRound(draft: Draft, event: ContestEvent): void {
  const { state, moment } = draft;
  state.contest = decide({ contest: state.contest, now: moment.now }, event)?.contest ?? state.contest;
  followContest(draft);
}

export function countRound(draft: Draft): void {
  const { contest, secrets } = draft.state;
  if (contest && contest.number === secrets.countsFor) reportRound(draft, { type: "ROUND_FINISHED" });
}
