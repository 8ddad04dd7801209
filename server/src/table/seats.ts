import {
  type Answer,
  betsInTurn,
  type Heat,
  isHeatOn,
  type Person,
  personOf,
  refuse,
  seatInHeat,
  seatsAt,
  slipTotal,
} from "@baccarat/shared";
import type { StoredSeat } from "../store/records.ts";
import type { Draft } from "./draft.ts";
import { replaceSlip } from "./slips.ts";
import { hasTag } from "./step.ts";

/** Where seats are unlimited, numbers are not reused; this spares each of a crowd a search for a free one. */
const highestSeats = new WeakMap<Map<string, StoredSeat>, number>();

function freeSeat({ state: { seats }, view }: Draft): number | null {
  const takenSeats = (): number[] => [...seats.values()].map(({ seat }) => seat);
  if (view.seats === null) {
    const next = 1 + (highestSeats.get(seats) ?? takenSeats().reduce((a, b) => Math.max(a, b), 0));
    highestSeats.set(seats, next);
    return next;
  }
  highestSeats.delete(seats);
  const taken = new Set(takenSeats());
  for (let seat = 1; seat <= view.seats; seat++) if (!taken.has(seat)) return seat;
  return null;
}

export function sit(draft: Draft, person: Person): Answer {
  if (draft.state.seats.has(person.id)) return { ok: true };
  if (isHeatOn(draft.view.heat)) return refuse("not-in-heat");
  const seat = freeSeat(draft);
  if (seat === null) return refuse("table-full", { seats: draft.view.seats ?? 0 });
  draft.setSeat(person.id, { ...person, seat });
  return { ok: true };
}

export function rename(draft: Draft, { id, name, face }: Person): Answer {
  const looks = { name, ...(face && { face }) };
  const seat = draft.state.seats.get(id);
  const slip = draft.state.slips.get(id);
  if (seat) draft.setSeat(id, { ...seat, ...looks });
  if (slip) draft.setSlip(id, { ...slip, who: { ...slip.who, ...looks } });
  return { ok: true };
}

/** Everyone else gives way. Nobody has stakes down, since a table with no heat takes none. */
export function seatHeat(draft: Draft, heat: Heat): void {
  for (const guest of [...draft.state.seats.keys()]) if (!seatInHeat(heat, guest)) draft.setSeat(guest, undefined);
  for (const entrant of heat.seats) draft.setSeat(entrant.id, { ...personOf(entrant), seat: entrant.seat });
  highestSeats.delete(draft.state.seats);
  // Whoever was done with this round before the heat came must still be waited for.
  for (const [guest, { ready, ...slip }] of draft.state.slips) if (ready) draft.setSlip(guest, slip);
}

/** Whether the seat is kept however long its guest is away. */
export function keepsSeat(draft: Pick<Draft, "state">, guest: string): boolean {
  return hasStakesDown(draft, guest) || isHeatOn(draft.state.heat);
}

/**
 * Frees a guest's seat, if they have one. Stakes come back while they could be changed; locked ones are still settled.
 * A seat in a heat stays its player's.
 */
export function stand(draft: Draft, guest: string): Answer {
  const who = draft.state.seats.get(guest);
  if (!who) return { ok: true };
  const { view } = draft;
  const isFinal = betsInTurn(view) && view.turn !== who.seat;
  if (hasTag(view, "takesBets") && !isFinal && hasStakesDown(draft, guest)) replaceSlip(draft, who, {});
  if (!isHeatOn(view.heat)) draft.setSeat(guest, undefined);
  return { ok: true };
}

export function hasStakesDown({ state }: Pick<Draft, "state">, guest: string): boolean {
  const slip = state.slips.get(guest);
  return slip !== undefined && !slip.settlement && slipTotal(slip.bets) > 0;
}

/** Whether the guest has staked since the slip that they had `seen` when they asked to leave. */
export function hasNewerStakes(draft: Draft, guest: string, seen?: { round: number; rev: number }): boolean {
  if (!seen || !hasStakesDown(draft, guest)) return false;
  return draft.view.round > seen.round || (draft.state.slips.get(guest)?.rev ?? 0) > seen.rev;
}

/** After the host takes seats away, moves whoever sat in them to free ones, while there are any. */
export function fitSeats(draft: Draft): void {
  const limit = seatsAt(draft.view) ?? Number.POSITIVE_INFINITY;
  const displaced = [...draft.state.seats.values()].filter(({ seat }) => seat > limit);
  for (const { seat: _seat, ...person } of displaced.sort((a, b) => a.seat - b.seat)) {
    draft.setSeat(person.id, undefined);
    sit(draft, person);
  }
  // The seating shown depends on the limit too.
  draft.seatsChanged = true;
}
