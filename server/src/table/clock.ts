import { awaitsDealer, type TableView } from "@baccarat/shared";
import type { Draft } from "./draft.ts";
import { drive } from "./duties.ts";
import { carryOutOrders } from "./host.ts";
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

function watchForDealer(draft: Draft): void {
  const { view } = draft;
  const stakesAtRisk = view.stakes.bettors > 0 && !phaseIs(view.phase, "betweenRounds");
  const abandoned = view.shoe === "virtual" && awaitsDealer(view) && stakesAtRisk;
  if (abandoned === (view.takeoverAt !== null)) return;
  draft.emit({ type: "takeoverChanged", takeoverAt: abandoned ? draft.moment.now + view.timing.dealerAwayMs : null });
}

/** Starts or stops the clock to suit the mode, the pause and who is there. It runs at the end of every commit. */
export function windClock(draft: Draft): void {
  // With no clock and no dealer, nobody would start the round that a pending order waits for.
  if (draft.view.pending && draft.view.deadline === null && draft.view.crowd.dealers === 0) carryOutOrders(draft);
  if (draft.view.closed) return;
  watchForDealer(draft);
  const { view } = draft;
  const { now } = draft.moment;
  if (!clockRuns(view, view.phase, now)) setDeadline(draft, null);
  else if (view.deadline === null && !mustWait(view)) {
    // A table that wakes has shown its last result for long enough.
    if (view.phase === "settlement") drive(draft, { type: "ADVANCE" });
    else setDeadline(draft, deadlineOf(view, view.phase, now));
  }
}
