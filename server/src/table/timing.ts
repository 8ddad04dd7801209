import {
  awaitsDealer,
  bettingTimeMs,
  type Crowd,
  checkPlay,
  heldHand,
  isHeatOn,
  type Phase,
  squeezeMs,
  type TableView,
} from "@baccarat/shared";

const LONGEST_SHUFFLE_MS = 3_000;

export function connections({ players, spectators, dealers }: Omit<Crowd, "seated">): number {
  return players + spectators + dealers;
}

/**
 * The least time between frames of stakes, presence and chat, so that a spectator's cost does not grow with the number
 * of bettors. Each such frame costs a write for everyone, so a crowd of thousands gets two a second in place of four.
 */
export function tickMs(crowd: Crowd): number {
  return connections(crowd) < 2_000 ? 250 : 500;
}

export function isBetweenRounds(phase: Phase): boolean {
  return phase === "shuffling" || phase === "settlement";
}

/** When the clock next has something to do, or Infinity. */
export function clockDueAt({ sharesDue, deadline, takeoverAt }: TableView): number {
  return sharesDue?.until ?? deadline ?? takeoverAt ?? Number.POSITIVE_INFINITY;
}

/** Whether the clock, rather than the dealer, ends this phase. */
export function clockRuns(view: TableView, phase: Phase, now: number): boolean {
  if (view.takeoverAt !== null && now >= view.takeoverAt && !isBetweenRounds(phase)) return true;
  if (phase === "betting" && checkPlay(view)) return false;
  // Turns are timed in either mode, or one sleeping phone would keep all after it from betting.
  if (phase === "betting" && view.turn) return true;
  // Real cards are shuffled, entered and confirmed by a person in either mode.
  return view.mode === "auto" && (view.shoe === "virtual" || phase === "betting" || phase === "settlement");
}

/** Whether the clock should hold back from starting another round. */
export function isResting(view: TableView): boolean {
  // Or a heat's leader could stop its clock by leaving.
  const isDeserted = connections(view.crowd) === 0 && !isHeatOn(view.heat);
  return view.paused || isDeserted || awaitsDealer(view) || checkPlay(view) !== null;
}

export function deadlineOf(view: TableView, phase: Phase, now: number): number | null {
  const { cardMs, resultMs } = view.timing;
  if (!clockRuns(view, phase, now)) return null;
  if (phase === "shuffling") return isResting(view) ? null : now + Math.min(resultMs, LONGEST_SHUFFLE_MS);
  // Only a void, or a switch to the clock, opens betting during a pause.
  if (phase === "betting") return view.paused ? null : now + bettingTimeMs(view);
  if (phase === "settlement") return now + resultMs;
  return now + (heldHand(view) ? squeezeMs(view.timing) : cardMs);
}
