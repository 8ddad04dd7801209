import { describe, expect, it } from "vitest";
import { DECK } from "./cards.ts";
import { commitToOrder, commitToSeed, shuffleShoe } from "./merkle-shoe.ts";

const SEED = "ab".repeat(32);
const CUTS = ["01".repeat(16), "02".repeat(16)];

describe("the shuffle", () => {
  it("depends on the seed, on every cut, and on their order", () => {
    const inputs = [
      [SEED, CUTS],
      ["ac".repeat(32), CUTS],
      [SEED, CUTS.slice(0, 1)],
      [SEED, CUTS.toReversed()],
      [SEED, []],
    ];
    expect(new Set(inputs.map((input) => shuffleShoe(8, ...input).join())).size).toBe(5);
    expect(shuffleShoe(8, SEED, CUTS)).toEqual(shuffleShoe(8, SEED, CUTS));
  });

  it("is uniform over where each card lands, and over which card follows which", () => {
    const shuffles = 5200;
    const places = new Array(52 * 52).fill(0);
    const followers = new Array(52 * 52).fill(0);
    for (let seed = 0; seed < shuffles; seed++) {
      const order = shuffleShoe(1, String(seed), []).map((card) => DECK.indexOf(card));
      order.forEach((card, place) => {
        places[card * 52 + place]++;
        if (place > 0) followers[order[place - 1] * 52 + card]++;
      });
    }
    const expected = shuffles / 52;
    for (const counts of [places, followers.filter((_, cell) => cell % 53 !== 0)]) {
      // Each count is binomial, so chi-squared has a known mean, and a deviation near the root of twice that.
      const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
      const mean = (counts.length * 51) / 52;
      expect(Math.abs(chiSquared - mean)).toBeLessThan(4 * Math.sqrt(2 * mean));
    }
  });
});

describe("the order's commitment", () => {
  const order = shuffleShoe(3, SEED, CUTS);

  it("is what the code that dealt such shoes gave", () => {
    expect([commitToSeed(SEED), commitToOrder(order, SEED, CUTS)]).toEqual([
      "813a1eadbc902720ba55478167d22da777b8c5b8144e2a32618ecf3ac1bcb4f8",
      "3e7619b175e123717315ff6951a448af9c323ab9fd1721f4ef67b4e1c0c41833",
    ]);
  });

  it("depends on every card, and on the salts of the seed and the cuts", () => {
    const short = order.slice(0, 13);
    const changed = short.map((card, place) => [short.with(place, card === "AS" ? "KH" : "AS"), SEED, CUTS]);
    const inputs = [[short, SEED, CUTS], [short, "ac".repeat(32), CUTS], [short, SEED, []], ...changed];
    expect(new Set(inputs.map((input) => commitToOrder(...input))).size).toBe(inputs.length);
  });
});
