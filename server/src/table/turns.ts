import {
  betsInTurn,
  bettingOrder,
  bettingTimeMs,
  checkPlay,
  type Heat,
  type HeatSeat,
  isHeatOn,
} from "@baccarat/shared";
import type { Draft } from "./draft.ts";

// Whose bet a heat is waiting for, and for how long.

/** Long enough to wake a phone. */
const WAIT_FOR_ABSENT_MS = 5_000;

function setTurn(draft: Draft, turn: number | null): void {
  if (turn !== (draft.view.turn ?? null)) draft.emit({ type: "turnChanged", turn });
  if (draft.state.secrets.clockCutMs) draft.changeSecrets({ clockCutMs: undefined });
}

export const endTurns = (draft: Draft): void => setTurn(draft, null);

export function beginTurns(draft: Draft): void {
  const { view } = draft;
  setTurn(draft, betsInTurn(view) && !checkPlay(view) ? (bettingOrder(view.heat as Heat)[0]?.seat ?? null) : null);
  // Their time counts from now.
  if (isHeatOn(view.heat) && view.deadline !== null) draft.emit({ type: "deadlineChanged", deadline: null });
}

/** The marker stays where the round began even if its seat has gone, so nobody bets twice. */
function seatsAfterTurn({ view }: Draft): HeatSeat[] {
  const { heat, turn } = view;
  if (!isHeatOn(heat) || !turn || checkPlay(view)) return [];
  const distance = (seat: number): number => (seat - heat.marker + heat.seats.length) % heat.seats.length;
  return bettingOrder(heat).filter(({ seat }) => distance(seat) > distance(turn));
}

export function passTurn(draft: Draft): void {
  setTurn(draft, seatsAfterTurn(draft)[0]?.seat ?? null);
  const { view, moment } = draft;
  draft.emit({ type: "deadlineChanged", deadline: view.turn ? moment.now + bettingTimeMs(view) : null });
}

/** Whether a player is kept waiting only for others who are away. In a heat's first round they may be on their way. */
function waitsOnlyForAbsent({ view, state, moment }: Draft): boolean {
  const { heat, turn, crowd } = view;
  if (!isHeatOn(heat) || heat.roundsPlayed === 0 || crowd.players === 0) return false;
  const playing = bettingOrder(heat);
  const awaited = playing.filter(({ id, seat }) => (turn ? seat === turn : !state.slips.get(id)?.ready));
  return awaited.length < playing.length && awaited.every(({ id }) => moment.isAway?.(id));
}

export function mayCutClock(draft: Draft): boolean {
  const { view, state, moment } = draft;
  const isLong = view.deadline !== null && view.deadline > moment.now + WAIT_FOR_ABSENT_MS;
  return isLong && !state.secrets.clockCutMs && waitsOnlyForAbsent(draft);
}

export function cutClock(draft: Draft): void {
  const deadline = draft.moment.now + WAIT_FOR_ABSENT_MS;
  draft.changeSecrets({ clockCutMs: (draft.view.deadline ?? deadline) - deadline });
  draft.emit({ type: "deadlineChanged", deadline });
}

/** For one who has come back in time. */
export function restoreClock(draft: Draft): void {
  const { deadline } = draft.view;
  const { clockCutMs = 0 } = draft.state.secrets;
  draft.changeSecrets({ clockCutMs: undefined });
  if (deadline !== null) draft.emit({ type: "deadlineChanged", deadline: deadline + clockCutMs });
}

export function mayRestoreClock(draft: Draft): boolean {
  return !!draft.state.secrets.clockCutMs && !waitsOnlyForAbsent(draft);
}
