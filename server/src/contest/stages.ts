import {
  type Contest,
  compareSeats,
  type Entrant,
  type Heat,
  type HeatSeat,
  type HeatTerms,
  heatSizes,
  type RankedGuest,
} from "@baccarat/shared";
import { atTable, type Shuffle } from "./heat.ts";

// A tournament's stages: the draw, which heat plays where, and the final ranks. None of it does any I/O.

export function newSeat({ heats, startingBalance }: Contest, entrant: Entrant, seat: number): HeatSeat {
  const secretBets = heats?.secretBets ?? 0;
  return { seat, ...entrant, balance: startingBalance, advances: false, isPlaying: true, secretBets };
}

export function drawHeats(contest: Contest, stage: number, entrants: Entrant[], shuffle: Shuffle): Heat[] {
  const { seats, advance } = contest.heats as HeatTerms;
  const drawn = shuffle(entrants);
  const sizes = heatSizes(drawn.length, seats);
  const isFinal = sizes.length === 1;
  return sizes.map((size, index) => ({
    contest: contest.number,
    stage,
    number: index + 1,
    isFinal,
    places: isFinal ? 1 : advance,
    state: "waiting",
    table: null,
    rounds: contest.rounds ?? 0,
    roundsPlayed: 0,
    marker: 1,
    seats: drawn.splice(0, size).map((entrant, place) => newSeat(contest, entrant, place + 1)),
  }));
}

/** Gives the waiting heats, in order, the tables that are free, oldest first. Returns those that have got one. */
export function callHeats({ heats: terms, stage }: Contest, heats: Heat[], tables: string[]): Heat[] {
  const free = tables.filter((table) => !stage?.tables[table]);
  return heats
    .filter(({ state, isStarted }) => state === "waiting" && (isStarted || !terms?.hostStarts))
    .slice(0, free.length)
    .map((heat, index) => atTable(heat, free[index] as string));
}

export interface Finisher {
  seat: HeatSeat;
  /** The last that they were drawn in. */
  stage: number;
  rank: number;
  wonBy?: NonNullable<RankedGuest["wonBy"]>;
}

/** Chips alone would not explain such a win: a tie-break can even leave its winner with fewer than another finalist. */
function howWon({ isFinal, lots, tiedAfter }: Heat, { advances }: HeatSeat): Pick<Finisher, "wonBy"> {
  if (!isFinal || !advances) return {};
  if (lots) return { wonBy: "lot" };
  return tiedAfter === undefined ? {} : { wonBy: "tieBreak" };
}

/** Best first. `heats` are all of the tournament's, in order. */
export function rankEntrants(heats: Heat[], counts: (guest: string) => boolean): Finisher[] {
  const last = new Map(heats.flatMap((heat) => heat.seats.map((seat) => [seat.id, { heat, seat }] as const)));
  const final = heats.at(-1);
  const wasPlayedOut = !!final?.isFinal && final.seats.some(({ advances }) => advances);
  type Entry = { heat: Heat; seat: HeatSeat };
  const compare = (a: Entry, b: Entry): number =>
    b.heat.stage - a.heat.stage || (wasPlayedOut && !a.heat.isFinal ? 0 : compareSeats(a.seat, b.seat));
  // Those who share a rank are still listed by their chips.
  const sorted = [...last.values()]
    .filter(({ seat }) => counts(seat.id))
    .sort((a, b) => compare(a, b) || compareSeats(a.seat, b.seat));
  let rank = 1;
  return sorted.map((entry, index) => {
    if (index > 0 && compare(sorted[index - 1] as Entry, entry) !== 0) rank = index + 1;
    return { seat: entry.seat, stage: entry.heat.stage, rank, ...howWon(entry.heat, entry.seat) };
  });
}
