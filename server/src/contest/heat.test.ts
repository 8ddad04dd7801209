import { gapToLine, heatSizes, placeIn, planOf } from "@baccarat/shared";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { atTable, cutShort, judge, withdrawn, withMarker, withRound } from "./heat.ts";
import { drawHeats, rankEntrants } from "./stages.ts";

const MIN = 5;
const inOrder = (items) => [...items];
const backwards = (items) => items.toReversed();

function draw(ids, { seats = 4, advance = 2, rounds = 1, stage = 1 } = {}) {
  const contest = { number: 1, rounds, startingBalance: 100, heats: { seats, advance } };
  const entrants = [...ids].map((id) => ({ id, name: id }));
  return drawHeats(contest, stage, entrants, inOrder).map((heat) => atTable(heat, "t"));
}

/** Each round is the nets, by guest. */
function play(heat, ...rounds) {
  const after = (before, nets) => withRound(before, (id) => ({ net: nets[id] ?? 0, wasSecret: false }));
  return rounds.reduce((before, nets) => withMarker(judge(after(before, nets), MIN, backwards)), heat);
}

const first = (terms) => draw("abcdefgh", terms)[0];
const who = (heat, field) => heat.seats.flatMap((seat) => (seat[field] ? seat.id : [])).join("");
const summary = (heat) => [heat.state, who(heat, "advances"), who(heat, "isPlaying"), heat.lots?.join("")];

// biome-ignore format: one row a case
const HEATS = [
  ["the best stacks go on", 1, [{ b: 10, d: 5 }], ["ended", "bd", "", undefined]],
  ["a tie above the line needs no breaking", 1, [{ a: 10, b: 10 }], ["ended", "ab", "", undefined]],
  ["a tie across it is played off by those tied", 1, [{ a: 10, d: -5 }], ["tieBreak", "a", "bc", undefined]],
  ["and decided by the first round that parts them", 1, [{ a: 10, d: -5 }, { b: -50, c: -40 }], ["ended", "ac", "", undefined]],
  ["a tie-break narrows", 1, [{}, { a: 5, d: -5 }], ["tieBreak", "a", "bc", undefined]],
  ["it lasts three rounds", 1, [{ a: 10, d: -5 }, {}, {}], ["tieBreak", "a", "bc", undefined]],
  ["and then lots are drawn", 1, [{ a: 10, d: -5 }, {}, {}, {}], ["ended", "ac", "", "cb"]],
  ["so they are if those tied cannot bet", 1, [{ a: 10, d: -5 }, { b: -100, c: -100 }], ["ended", "ac", "", "cb"]],
  ["one who cannot cover the minimum is out", 9, [{ a: -96 }], ["playing", "", "bcd", undefined]],
  ["a heat ends once no more are left than go on", 9, [{ a: -96 }, { b: -100 }], ["ended", "cd", "", undefined]],
  ["whoever lasted longer goes on, with fewer chips too", 9, [{ a: -96 }, { b: -100, c: -99 }], ["ended", "cd", "", undefined]],
];

describe("a heat", () => {
  it.each(HEATS)("%s", (_, rounds, nets, expected) => {
    const heat = play(first({ rounds }), ...nets);
    expect(summary(heat)).toEqual(expected);
    expect(judge(heat, MIN, backwards)).toEqual(heat);
  });

  it("gives the place of one who withdraws during a tie-break to those who are tied", () => {
    const tied = play(first(), { a: 10, d: -5 });
    expect(summary(judge(withdrawn(tied, "a"), MIN, backwards))).toEqual(["ended", "bc", "", undefined]);
  });

  it("gives a place that all who were tied have left to the best of the rest, by lot if they are level", () => {
    const withoutTied = (nets) =>
      judge(["b", "c"].reduce(withdrawn, play(first({ advance: 1 }), nets)), MIN, backwards);
    expect(summary(withoutTied({ a: 1, b: 9, c: 9 }))).toEqual(["ended", "a", "", undefined]);
    expect(summary(withoutTied({ b: 9, c: 9 }))).toEqual(["ended", "d", "", "da"]);
  });

  it("moves the marker past a seat that is out", () => {
    const markers = [1, 2, 3].map(
      (count) => play(first({ rounds: 9 }), { b: -100 }, ...Array(count - 1).fill({})).marker,
    );
    expect(markers).toEqual([3, 4, 1]);
  });

  it("tells each player their place, and their gap to the line", () => {
    const heat = play(first({ rounds: 9 }), { a: 30, b: 10, c: 10, d: -20 });
    expect(heat.seats.map((seat) => [placeIn(heat, seat), gapToLine(heat, seat)])).toEqual([
      [1, 20],
      [2, 0],
      [2, 0],
      [4, -30],
    ]);
  });
});

describe("a tournament", () => {
  it("of 40 has six heats, then two, then a final", () => {
    expect([planOf(40, { seats: 7, advance: 2 }), heatSizes(40, 7)]).toEqual([
      [6, 2, 1],
      [7, 7, 7, 7, 6, 6],
    ]);
  });

  it("that has a plan keeps one whoever withdraws, and its heats differ by one at most", () => {
    const terms = fc.tuple(
      fc.integer({ min: 2, max: 300 }),
      fc.integer({ min: 2, max: 12 }),
      fc.integer({ min: 1, max: 11 }),
    );
    const holds = ([entrants, seats, advance]) => {
      const sizes = heatSizes(entrants, seats);
      expect([sizes.reduce((a, b) => a + b), sizes[0] <= seats, sizes[0] - sizes.at(-1) <= 1]).toEqual([
        entrants,
        true,
        true,
      ]);
      expect(planOf(entrants, { seats, advance }) !== null).toBe(entrants <= seats || 2 * advance <= seats);
    };
    fc.assert(fc.property(terms, holds), { seed: 1 });
  });

  const [one, two] = draw("abcdefgh").map((heat, index) =>
    play(heat, index ? { e: 9, f: 8, g: 7 } : { a: 4, b: 3, c: -1 }),
  );
  const ranks = (...heats) =>
    rankEntrants(heats, () => true)
      .map(({ seat, rank }) => `${seat.id}${rank}`)
      .join(" ");
  const [final] = draw("abef", { stage: 2 });

  it("ranks finalists by their chips, and the rest by their stage", () => {
    expect(ranks(one, two, play(final, { f: 9, a: -1, b: -1 }))).toBe("f1 e2 a3 b3 g5 d5 h5 c5");
  });

  it("has one winner even by lot", () => {
    expect(ranks(play(final, {}, {}, {}, {}))).toBe("f1 a2 b2 e2");
  });

  it("ranks by chips if all who went through have withdrawn", () => {
    const [empty] = draw("", { stage: 2 });
    const left = ["a", "b"].reduce(withdrawn, one);
    expect(ranks(left, judge(empty, MIN, backwards))).toBe("d1 c2 a3 b4");
  });

  it("ranks by stage and then chips if it is ended early", () => {
    const unfinished = cutShort(play(draw("abcdefgh", { rounds: 9 })[1], { e: 50 }));
    expect(ranks(one, unfinished)).toBe("a1 b2 e3 d4 f4 g4 h4 c8");
  });
});
