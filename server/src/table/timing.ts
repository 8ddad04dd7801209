import { awaitsDealer, type Phase, type TableView } from "@baccarat/shared";
import { phaseIs } from "./machine.ts";

/** Long enough for browsers to send their cuts. */
const LONGEST_SHUFFLE_MS = 3_000;

/** Whether the clock, rather than the dealer, ends this phase. */
export function clockRuns(view: TableView, phase: Phase, now: number): boolean {
  if (view.takeoverAt !== null && now >= view.takeoverAt && !phaseIs(phase, "betweenRounds")) return true;
  // Real cards are shuffled, entered and confirmed by a person in either mode.
  return view.mode === "auto" && (view.shoe === "virtual" || phase === "betting" || phase === "settlement");
}

/** Whether the clock should hold back from starting another round. */
export function isResting(view: TableView): boolean {
  const { players, spectators, dealers } = view.crowd;
  return view.paused || players + spectators + dealers === 0 || awaitsDealer(view);
}

export function deadlineOf(view: TableView, phase: Phase, now: number): number | null {
  const { bettingMs, cardMs, resultMs } = view.timing;
  if (!clockRuns(view, phase, now)) return null;
  if (phase === "shuffling") return isResting(view) ? null : now + Math.min(resultMs, LONGEST_SHUFFLE_MS);
  if (phase === "betting") return now + bettingMs;
  return now + (phase === "settlement" ? resultMs : cardMs);
}
