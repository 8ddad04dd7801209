import type { TableView } from "@baccarat/shared";
import { type Clock, elapsedMs } from "../clock.ts";
import type { Absence } from "../store/records.ts";
import type { TableState } from "../store/table-state.ts";
import { Attendance } from "./attendance.ts";
import type { Draft } from "./draft.ts";
import { drive } from "./drive.ts";
import { clockDueAt, connections } from "./timing.ts";

// A table that nobody is at is unloaded. It then has no owner, and costs nothing until it falls due or somebody comes.

/** Long enough for a reload, and for those who have left to be shown as away. */
const QUIET_MS = 2_000;
const SHORTEST_SLEEP_MS = 2_000;
/** Time for a node to notice that a table is due, and to load it. */
const WAKE_EARLY_MS = 1_000;

export function isIdle(view: TableView, quietMs: number, dueInMs: number): boolean {
  const isPlayingOut = view.stakes.bettors > 0 && Number.isFinite(clockDueAt(view));
  return connections(view.crowd) === 0 && !isPlayingOut && quietMs >= QUIET_MS && dueInMs >= SHORTEST_SLEEP_MS;
}

/** When something next happens if nobody comes. */
export function nextEventAt(state: TableState, attendance: Attendance, clock: Clock): number {
  return Math.min(clockDueAt(state.view), clock.at(attendance.nextExpiry(state)));
}

/** Keeps what only the owner's memory knew. Returns when the table next needs an owner. */
export function fallAsleep(draft: Draft, attendance: Attendance, clock: Clock): number {
  const absentSince = [...attendance.absentSince].map(([guest, at]): Absence => [guest, clock.at(at)]);
  if (absentSince.length > 0 || Number.isFinite(clockDueAt(draft.view))) {
    draft.changeSecrets({ asleep: { at: draft.moment.now, absentSince } });
  }
  return nextEventAt(draft.state, attendance, clock) - WAKE_EARLY_MS;
}

export function attendanceOnWaking({ view, secrets }: TableState, clock: Clock): Attendance {
  const now = elapsedMs();
  const absences = secrets.asleep?.absentSince.map(
    ([guest, at]): Absence => [guest, Math.min(clock.elapsedAt(at), now)],
  );
  return new Attendance(view.crowd, now, absences);
}

export function wakeUp(draft: Draft): void {
  const { asleep } = draft.state.secrets;
  if (!asleep) return;
  // The clock was set back meanwhile, and the round must not wait for it to catch up.
  if (draft.moment.now < asleep.at) drive(draft, { type: "CLOCK_STEPPED", byMs: draft.moment.now - asleep.at });
  draft.changeSecrets({ asleep: undefined });
}
