import { describe, expect, it } from "vitest";
import { DECK } from "./cards.ts";
import { proofHolds, SealedShoe, shuffleShoe } from "./merkle-shoe.ts";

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

describe("a proof of dealt cards", () => {
  const shoe = new SealedShoe(8, SEED, CUTS);
  const cards = shoe.cards.slice(20, 25);
  const proof = shoe.prove(20, 5);
  const other = (card) => (card === "AS" ? "KH" : "AS");

  it.each([1, 3])("holds for every round's place in %i decks", (decks) => {
    const small = new SealedShoe(decks, SEED, CUTS);
    for (let start = 0; start + 6 <= 52 * decks; start++) {
      const run = small.cards.slice(start, start + 4 + (start % 3));
      expect(proofHolds(small.commitment, decks, run, small.prove(start, run.length))).toBe(true);
    }
  });

  it("holds only the run's own salts, and hashes of the rest", () => {
    expect(proofHolds(shoe.commitment, 8, cards, proof)).toBe(true);
    const hidden = [...shoe.prove(0, 20).salts, ...shoe.prove(25, 391).salts];
    expect(new Set([...hidden, ...proof.salts]).size).toBe(416);
    expect(hidden.filter((salt) => JSON.stringify(proof).includes(salt))).toEqual([]);
  });

  it.each([
    ["a changed card", cards.with(2, other(cards[2])), proof],
    ["cards in another order", cards.toReversed(), proof],
    ["a card left out", cards.slice(0, 4), proof],
    ["a card added", [...cards, "AS"], proof],
    ["another place", cards, { ...proof, start: 21 }],
    ["a place past the end", cards, { ...proof, start: 416, siblings: [shoe.commitment] }],
    ["a place before the start", cards, { ...proof, start: -5, siblings: [shoe.commitment] }],
    ["a place that is no whole number", cards, { ...proof, start: 20.5 }],
    ["a changed salt", cards, { ...proof, salts: proof.salts.with(0, "0".repeat(32)) }],
    ["a changed sibling", cards, { ...proof, siblings: proof.siblings.with(1, "0".repeat(64)) }],
    ["a missing sibling", cards, { ...proof, siblings: proof.siblings.slice(1) }],
    ["a spare sibling", cards, { ...proof, siblings: [...proof.siblings, "0".repeat(64)] }],
  ])("fails for %s", (_, shown, offered) => {
    expect(proofHolds(shoe.commitment, 8, shown, offered)).toBe(false);
  });

  it("fails against another shoe, or another number of decks", () => {
    expect(proofHolds(new SealedShoe(8, SEED, []).commitment, 8, cards, proof)).toBe(false);
    expect(proofHolds(shoe.commitment, 6, cards, proof)).toBe(false);
  });
});
