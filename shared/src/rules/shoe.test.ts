import { describe, expect, it } from "vitest";
import { DECK } from "./cards.ts";
import { cardsBurned, cutCardIsOut, shuffledDecks } from "./shoe.ts";

describe("the shoe", () => {
  it.each([1, 6, 8])("holds each card once a deck, with %i decks", (decks) => {
    const cards = shuffledDecks(decks, (bound) => Math.floor(bound / 3));
    expect(cards.toSorted()).toEqual(DECK.flatMap((card) => Array(decks).fill(card)).toSorted());
  });

  it("lets each card stay where it is, or change with any before it", () => {
    const bounds = [];
    expect(shuffledDecks(1, (bound) => bounds.push(bound) && bound - 1)).toEqual(DECK);
    expect(bounds).toEqual(Array.from({ length: 51 }, (_, index) => 52 - index));
  });

  it("burns the card shown and as many as it counts, with tens and courts as 10", () => {
    expect(DECK.slice(0, 13).map(cardsBurned)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11, 11]);
  });

  it("has the cut card 14 cards from the back", () => {
    expect([402, 403].map((gone) => cutCardIsOut(8, gone))).toEqual([false, true]);
    expect([38, 39].map((gone) => cutCardIsOut(1, gone))).toEqual([false, true]);
  });

  it("never runs out, even with six-card rounds at the end of one deck", () => {
    const starts = new Set(DECK.map(cardsBurned));
    for (const gone of starts) if (!cutCardIsOut(1, gone)) for (const taken of [4, 5, 6]) starts.add(gone + taken);
    expect(Math.max(...starts) + 6).toBe(50);
  });
});
