import type { Contest, ContestTerms, Heat, HeatSeat, HeatTerms, TableView } from "../contract/types.ts";
import { type Slip, slipTotal } from "../rules/bets.ts";
import { SIDES } from "../rules/drawing.ts";
import { invalid, type Refused, refuse } from "./errors.ts";

const MAX_ENTRANTS = 4_000;
export const MAX_HEAT_SEATS = 40;
const MAX_HEAT_ROUNDS = 100;
/** After this many, a tie is settled by lots. */
export const TIE_BREAK_ROUNDS = 3;

const LONGEST_TURN_MS = 15_000;

/** Whether the room's contest is a tournament that has yet to end. */
export function isTournamentOn(contest: Contest | null | undefined): boolean {
  return !!contest?.heats && contest.state !== "ended";
}

export function isHeatOn(heat: Heat | null | undefined): heat is Heat {
  return heat?.state === "playing" || heat?.state === "tieBreak";
}

/** As few heats as will hold them, with sizes that differ by one at most. */
export function heatSizes(entrants: number, seats: number): number[] {
  const heats = Math.max(1, Math.ceil(entrants / seats));
  return Array.from({ length: heats }, (_, index) => Math.floor((entrants + heats - 1 - index) / heats));
}

/** How many heats each stage has if nobody withdraws, ending with the final. Null if a stage would put nobody out. */
export function planOf(entrants: number, { seats, advance }: Pick<HeatTerms, "seats" | "advance">): number[] | null {
  const sizes = heatSizes(entrants, seats);
  if (sizes.length === 1) return [1];
  const goingOn = sizes.reduce((sum, size) => sum + Math.min(size, advance), 0);
  const rest = goingOn < entrants ? planOf(goingOn, { seats, advance }) : null;
  return rest && [sizes.length, ...rest];
}

/** What is wrong with a tournament's terms, whoever enters. */
export function checkHeatTerms({ heats, rounds, secretRounds, minRounds }: ContestTerms): Refused | null {
  if (!heats) return null;
  if (rounds === undefined) return invalid({ field: "heats", rule: "form", problem: "heats: needs rounds" });
  if (secretRounds || minRounds) {
    const field = secretRounds ? "secretRounds" : "minRounds";
    return invalid({ field, rule: "form", problem: `${field}: cannot be used with heats` });
  }
  const tooMany = (field: string, limit: number, why: string): Refused =>
    invalid({ field, rule: "max", limit, problem: `${field}: must be at most ${limit}, ${why}` });
  if (rounds > MAX_HEAT_ROUNDS) return tooMany("rounds", MAX_HEAT_ROUNDS, "as the length of a heat");
  if ((heats.secretBets ?? 0) > rounds) return tooMany("heats.secretBets", rounds, "which is one a round");
  return heats.advance < heats.seats ? null : tooMany("heats.advance", heats.seats - 1, "or nobody would go out");
}

export function checkEntrants(entrants: number, heats: HeatTerms): Refused | null {
  if (entrants < 2) return refuse("too-few-entrants");
  if (entrants > MAX_ENTRANTS) return refuse("room-full", { limit: MAX_ENTRANTS, kind: "entrants" });
  if (planOf(entrants, heats)) return null;
  const limit = Math.floor(heats.seats / 2);
  const problem = `heats.advance: must be at most ${limit}, or a stage of these ${entrants} would put nobody out`;
  return invalid({ field: "heats.advance", rule: "max", limit, problem });
}

/** Negative if `a` stands above `b`, and 0 if they are level. Of those who ran out, whoever lasted longer is above. */
export function compareStacks(a: HeatSeat, b: HeatSeat): number {
  const lasted = ({ withdrawn, outAfter }: HeatSeat): number =>
    withdrawn ? -1 : (outAfter ?? Number.MAX_SAFE_INTEGER);
  return lasted(b) - lasted(a) || b.balance - a.balance;
}

/** Those who have gone through come first, since a tie-break or a lot can put them above a stack that is no smaller. */
export function compareSeats(a: HeatSeat, b: HeatSeat): number {
  return Number(b.advances) - Number(a.advances) || compareStacks(a, b);
}

/** From 1. Level seats share a place. */
export function placeIn({ seats }: Heat, seat: HeatSeat): number {
  return 1 + seats.filter((other) => compareSeats(other, seat) < 0).length;
}

/** For one who is still playing: their lead over the best stack that would go out, or, if negative, how far they are behind the last that would go on. */
export function gapToLine({ seats, places }: Heat, seat: HeatSeat): number | null {
  const open = places - seats.filter(({ advances }) => advances).length;
  const rival = seats.filter((other) => other.isPlaying && other.id !== seat.id).sort(compareStacks)[open - 1];
  return rival && seat.isPlaying ? seat.balance - rival.balance : null;
}

/** Those who are still playing, from the marker round. */
export function bettingOrder({ seats, marker }: Heat): HeatSeat[] {
  const playing = seats.filter(({ isPlaying }) => isPlaying);
  return [...playing.filter(({ seat }) => seat >= marker), ...playing.filter(({ seat }) => seat < marker)];
}

export function seatInHeat(heat: Heat | null | undefined, guest: string | undefined): HeatSeat | undefined {
  return heat?.seats.find(({ id }) => id === guest);
}

/** A heat brings its own seats, whatever the table has, and leaves them while its result is on show. */
export function seatsAt({ heat, seats }: Pick<TableView, "heat" | "seats">): number | null {
  const brought = heat?.seats.length ?? 0;
  return isHeatOn(heat) ? brought : seats && Math.max(seats, brought);
}

export function betsInTurn({ heat, contest }: TableView): boolean {
  return isHeatOn(heat) && contest?.heats?.inTurn === true;
}

/** The time for a round's bets, or for a turn's. A heat's first is longer, so that its players can reach the table. */
export function bettingTimeMs(view: TableView): number {
  const { heat, turn, timing } = view;
  const turnMs = Math.min(timing.bettingMs, LONGEST_TURN_MS);
  const isFirst = isHeatOn(heat) && heat.roundsPlayed === 0 && (!turn || turn === bettingOrder(heat)[0]?.seat);
  return (betsInTurn(view) ? turnMs : timing.bettingMs) + (isFirst ? turnMs : 0);
}

/** Whether a slip spares its owner the forfeit. The table's limits hold every stake to the minimum. */
export function backsAHand(slip: Slip): boolean {
  return SIDES.some((side) => slip[side]);
}

/** Whether paying this round could end its heat: by its count of rounds, a tie-break, or players running out. */
export function mayEndHeat({ heat, stakes, limits }: TableView): boolean {
  if (!isHeatOn(heat)) return false;
  const safe = bettingOrder(heat).filter(({ seat, balance }) => {
    const slip = stakes.bySeat[seat] ?? {};
    return balance - slipTotal(slip) - (backsAHand(slip) ? 0 : limits.min) >= limits.min;
  });
  return heat.state === "tieBreak" || heat.roundsPlayed + 1 >= heat.rounds || safe.length <= heat.places;
}

/** Why a guest may not bet at this table in its room's tournament, or null if they may. */
export function checkTurn(view: TableView, guest: string): Refused | null {
  if (!isTournamentOn(view.contest)) return null;
  const seat = isHeatOn(view.heat) ? seatInHeat(view.heat, guest) : undefined;
  if (!seat?.isPlaying) return refuse("not-in-heat");
  return betsInTurn(view) && view.turn !== seat.seat ? refuse("not-your-turn") : null;
}

/** What has become of a player, or null while that is open. A heat that was cut short leaves it open for ever. */
export function heatOutcome(heat: Heat, seat: HeatSeat): "withdrawn" | "won" | "through" | "out" | null {
  if (seat.withdrawn) return "withdrawn";
  if (seat.advances) return heat.isFinal ? "won" : "through";
  return seat.isPlaying || heat.isCutShort ? null : "out";
}
