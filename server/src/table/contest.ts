import { isDeepStrictEqual } from "node:util";
import {
  type Contest,
  checkContest,
  contestAt,
  isHeatOn,
  isInSecretRounds,
  roundsLeft,
  type TableView,
} from "@baccarat/shared";
import type { ContestEvent } from "../contest/chart.ts";
import { decide, hasStep, nextCallAt } from "../contest/decide.ts";
import type { TableState } from "../store/table-state.ts";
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
export function hasBegun({ contest, stakes }: TableView): boolean {
  return checkContest(contest) === null || (contest?.state === "finishing" && stakes.bettors > 0);
}

export function enterRound(draft: Draft): void {
  const { contest } = draft.view;
  if (!contest || roundsLeft(contest) === null) return;
  draft.changeSecrets({ countsFor: hasBegun(draft.view) ? contest.number : undefined });
}

export function hasOutlivedContest({ state: { secrets, contest } }: Draft): boolean {
  return secrets.openedFor !== undefined && (contest?.number !== secrets.openedFor || contest.state === "ended");
}

/** The contest's chart decides what follows, and that lands in the same commit. */
export function reportToContest(draft: Draft, event: ContestEvent): void {
  const { state, moment } = draft;
  state.contest = decide({ contest: state.contest, now: moment.now }, event)?.contest ?? state.contest;
  showContest(draft);
}

export function countRound(draft: Draft): void {
  const { contest, secrets } = draft.state;
  if (contest && contest.number === secrets.countsFor) reportToContest(draft, { type: "ROUND_FINISHED" });
}

/** Whether a contest has a step to take, or a later call for which its room must be marked as due. */
export function needsAdvancing(contest: Contest | null, now: number): boolean {
  return hasStep(contest, now) || nextCallAt(contest) !== null;
}

/** A heat in play does not wait while other tables are given theirs. */
export function waitsForStep({ contest, heat }: TableState, now: number): boolean {
  return !(isHeatOn(heat) && contest?.state === "running") && hasStep(contest, now);
}
