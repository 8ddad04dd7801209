import type { TableView } from "@baccarat/shared";

/** Whether a pause has taken hold, rather than waiting for the round to end. */
export function isHalted({ paused, phase, deadline, mode }: TableView): boolean {
  if (!paused) return false;
  // A void opens betting during a pause, but starts no clock.
  if (phase === "betting") return mode === "auto" && deadline === null;
  return phase === "settlement" || (phase === "shuffling" && deadline === null);
}
