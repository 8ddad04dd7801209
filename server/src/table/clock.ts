import type { TableView } from "@baccarat/shared";
import type { Draft } from "./draft.ts";
import { drive } from "./duties.ts";
import { carryOutOrdersUnattended } from "./host.ts";
import { phaseIs } from "./machine.ts";
import { clockRuns, deadlineOf, isResting } from "./timing.ts";

function setDeadline(draft: Draft, deadline: number | null): void {
  if (deadline !== draft.view.deadline) draft.emit({ type: "deadlineChanged", deadline });
}

function mustWait(view: TableView): boolean {
  return phaseIs(view.phase, "betweenRounds") && isResting(view);
}

/** When the clock next has something to do, or Infinity. */
export function clockDueAt({ deadline, takeoverAt }: TableView): number {
  return deadline ?? takeoverAt ?? Number.POSITIVE_INFINITY;
}

/** Ends the phase whose time has come; between rounds the table may rest instead. */
export function endPhaseByClock(draft: Draft): void {
  if (mustWait(draft.view)) setDeadline(draft, null);
  else drive(draft, { type: "ADVANCE" });
}

/** Neither a dealer nor the clock is going to move the table on. */
function isUnattended({ crowd, mode, deadline }: TableView): boolean {
  return crowd.dealers === 0 && (mode === "dealer" || deadline === null);
}

/** A virtual round that has lost its dealer is played out by the clock, if anything waits on its end. */
function watchForDealer(draft: Draft): void {
  const { view } = draft;
  const mustEnd = !phaseIs(view.phase, "betweenRounds") && (view.stakes.bettors > 0 || view.pending !== null);
  const abandoned = view.shoe === "virtual" && isUnattended(view) && mustEnd;
  if (abandoned === (view.takeoverAt !== null)) return;
  draft.emit({ type: "takeoverChanged", takeoverAt: abandoned ? draft.moment.now + view.timing.dealerAwayMs : null });
}

/** Starts or stops the clock to suit the mode, the pause and who is there. It runs at the end of every commit. */
export function windClock(draft: Draft): void {
  if (draft.view.pending && isUnattended(draft.view)) carryOutOrdersUnattended(draft);
  if (draft.view.closed) return;
  const { now } = draft.moment;
  // A dealer who is back must stop the clock in this same commit.
  if (draft.view.crowd.dealers > 0) watchForDealer(draft);
  const { view } = draft;
  if (!clockRuns(view, view.phase, now)) setDeadline(draft, null);
  else if (view.deadline === null && !mustWait(view)) {
    // A table that wakes has shown its last result for long enough.
    if (view.phase === "settlement") drive(draft, { type: "ADVANCE" });
    else setDeadline(draft, deadlineOf(view, view.phase, now));
  }
  watchForDealer(draft);
}
