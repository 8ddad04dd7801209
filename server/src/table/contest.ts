import { isDeepStrictEqual } from "node:util";
import { type Contest, checkContest, contestAt, isInSecretRounds } from "@baccarat/shared";
import type { ContestEvent } from "../contest/chart.ts";
import { decide } from "../contest/decide.ts";
import type { Draft } from "./draft.ts";
import { currentStakes, publishStakes } from "./slips.ts";

// A table's part in its room's contest. The chart reads only the view's copy of it.

/** A round is secret or open from before its first stake until the next round begins. */
export function markSecrecy(draft: Draft): void {
  const { contest, secret = false } = draft.view;
  if (!contest || isInSecretRounds(contest) === secret) return;
  if (currentStakes(draft).bettors > 0) return;
  publishStakes(draft);
  draft.emit({ type: "secrecyChanged", secret: !secret });
}

/** The room's contest as it now stands, if the view has yet to show that. */
export function unshownContest({ view, state, moment }: Draft): Contest | null {
  const contest = state.contest && contestAt(state.contest, moment.now);
  return isDeepStrictEqual(contest, view.contest) ? null : contest;
}

export function showContest(draft: Draft): void {
  const contest = unshownContest(draft);
  if (contest) draft.emit({ type: "contestChanged", contest });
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
  showContest(draft);
}

export function countRound(draft: Draft): void {
  const { contest, secrets } = draft.state;
  if (contest && contest.number === secrets.countsFor) reportRound(draft, { type: "ROUND_FINISHED" });
}
