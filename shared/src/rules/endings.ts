import { CARD_VALUES, PAIRINGS } from "./cards.ts";
import type { HandSummary, Showdown } from "./round.ts";

// Numbers for all that a pay table can tell apart, for code that goes through millions of rounds.

const HAND_ENDINGS: HandSummary[] = PAIRINGS.flatMap((pairing) =>
  [2, 3].flatMap((cards) => CARD_VALUES.map((total) => ({ total, cards, pairing }))),
);

/** `pairing` is a place in `PAIRINGS`. */
export function handEnding(pairing: number, drew: boolean, total: number): number {
  return pairing * 20 + (drew ? 10 : 0) + total;
}

/** A place in `allEndings()`. */
export function roundEnding(player: number, banker: number): number {
  return player * HAND_ENDINGS.length + banker;
}

/** The drawing rule never reaches some of them. */
export function allEndings(): Showdown[] {
  return HAND_ENDINGS.flatMap((player) => HAND_ENDINGS.map((banker) => ({ player, banker })));
}
