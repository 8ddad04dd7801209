import { describe, expect, it } from "vitest";
import { cardValue, DECK, handTotal, pairingOf, parseCard, parseTypedCard } from "./cards.ts";

describe("cards", () => {
  it("has 52 different cards, spades first and each suit ace to king", () => {
    expect(new Set(DECK).size).toBe(52);
    expect([DECK[0], DECK[12], DECK[13], DECK[26], DECK[51]]).toEqual(["AS", "KS", "AH", "AD", "KC"]);
  });

  it("counts an ace 1, two to nine their face, and tens and courts 0", () => {
    expect(DECK.slice(0, 13).map(cardValue)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0]);
  });

  it.each([
    ["7S 8H", 5],
    ["KS QH", 0],
    ["9S 9H 9D", 7],
    ["AS 9H", 0],
  ])("totals %s as %i", (hand, total) => {
    expect(handTotal(hand.split(" "))).toBe(total);
  });

  it.each([
    ["KS KH 5D", "pair"],
    ["KS QS", "none"],
    ["TS JS", "none"],
    ["5D KS KH", "none"],
    ["7H 7H", "perfect"],
    ["7H", "none"],
  ])("pairs by the rank of the first two cards: %s is %s", (hand, pairing) => {
    expect(pairingOf(hand.split(" "))).toBe(pairing);
  });
});

describe("typed cards", () => {
  it.each(["TH", "th", "10h", "10H", " 10 ♥ ", "T♡", "10♥\ufe0f", "10❤\ufe0f", "１０Ｈ"])("reads %j", (text) => {
    expect(parseCard(text)).toBe("TH");
  });

  it("reads every card back", () => {
    expect(DECK.map(parseCard)).toEqual(DECK);
  });

  it("says when the suit was left out", () => {
    expect(parseTypedCard("k")).toEqual({ rank: "K", suit: null });
    expect(parseTypedCard("10")).toEqual({ rank: "T", suit: null });
    expect(parseCard("k")).toBeNull();
  });

  it.each(["", "1", "1H", "11H", "0S", "100", "KX", "KHH", "H", "♥"])("refuses %j", (text) => {
    expect(parseTypedCard(text)).toBeNull();
  });
});
