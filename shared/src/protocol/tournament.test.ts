import { expect, it } from "vitest";
import { heatOutcome, mayEndHeat } from "./tournament.ts";

/** Two play for one place, at a minimum of 500. The first backs a hand with plenty left. */
function viewOf(balance, slip, heat = {}) {
  const seats = [10_000, balance].map((each, index) => ({ seat: index + 1, balance: each, isPlaying: true }));
  return {
    heat: { state: "playing", rounds: 3, roundsPlayed: 0, places: 1, marker: 1, seats, ...heat },
    stakes: { bySeat: { 1: { player: 500 }, 2: slip } },
    limits: { min: 500 },
  };
}

it.each([
  ["an early round that both can afford to lose", viewOf(1_000, { banker: 500 }), false],
  ["a stake whose loss would put its owner out", viewOf(1_000, { banker: 600 }), true],
  ["a forfeit on top of a lost Tie", viewOf(1_000, { tie: 500 }), true],
  ["the last round", viewOf(9_000, {}, { roundsPlayed: 2 }), true],
  ["a tie-break", viewOf(9_000, {}, { state: "tieBreak" }), true],
  ["a heat that has ended", viewOf(0, {}, { state: "ended" }), false],
])("knows whether a heat may end: %s", (_, view, expected) => {
  expect(mayEndHeat(view)).toBe(expected);
});

it.each([
  [{}, { isPlaying: true }, null],
  [{}, {}, "out"],
  [{}, { advances: true }, "through"],
  [{ isFinal: true }, { advances: true }, "won"],
  [{ isCutShort: true }, {}, null],
  [{ isCutShort: true }, { advances: true }, "through"],
  [{ isCutShort: true }, { withdrawn: true }, "withdrawn"],
])("gives in the heat %j the seat %j the outcome %s", (heat, seat, outcome) => {
  expect(heatOutcome(heat, seat)).toBe(outcome);
});
