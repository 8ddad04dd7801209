import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DECK } from "./cards.ts";
import { cardAt, cardsInOrder, correctCard, dealRound, decisionsOf, nextPosition, resultOf } from "./round.ts";

const deal = (cards) => dealRound(cards.split(" "));
const shown = ({ player, banker }) => `${player.join(" ")} / ${banker.join(" ")}`;

describe("a round", () => {
  it("goes Player, Banker, Player, Banker, then the third cards", () => {
    const cards = ["AS", "2S", "3S", "KS", "5S", "6S"];
    const due = [0, 1, 2, 3, 4, 5, 6].map((count) => nextPosition(dealRound(cards.slice(0, count))));
    expect(due).toEqual(["P1", "B1", "P2", "B2", "P3", "B3", null]);
    expect(cardsInOrder(dealRound(cards))).toEqual(cards);
  });

  it("lets Player's natural 8 beat Banker's 6 with no draw", () => {
    const hands = deal("8S 6H KS KH 2D 2C");
    expect(shown(hands)).toBe("8S KS / 6H KH");
    expect(resultOf(hands)).toMatchObject({ winner: "player", playerTotal: 8, bankerTotal: 6, natural: true });
  });

  it("draws to Player's 2 and 3", () => {
    expect(nextPosition(deal("2S 7H 3S KH"))).toBe("P3");
  });

  it("has Banker draw on 5 and stand on 6 against a Player standing on 6", () => {
    expect(nextPosition(deal("6S 5H KS KH"))).toBe("B3");
    expect(nextPosition(deal("6S 6H KS KH"))).toBeNull();
  });

  it("does not call a three-card 8 or 9 a natural", () => {
    expect(resultOf(deal("2S 7H 3S KH 4D"))).toMatchObject({ playerTotal: 9, natural: false });
  });

  it("leaves Banker's decision open until Player's third card is known", () => {
    expect(decisionsOf(deal("2S 4H 3S"))).toEqual({ player: null, banker: null });
    expect(decisionsOf(deal("2S 4H 3S KH"))).toMatchObject({ player: { draws: true }, banker: null });
  });

  it("decides Banker's 6 by Player's third card, not by Player's total", () => {
    expect(nextPosition(deal("5S 6H KS KH AD"))).toBeNull();
    expect(nextPosition(deal("5S 6H KS KH 6D"))).toBe("B3");
  });
});

describe("the mistakes of popular guides", () => {
  it("stands Banker on 7, even against a third card of 6 or 7", () => {
    expect(shown(deal("KS 7H QS KH 6D 2C"))).toBe("KS QS 6D / 7H KH");
    expect(shown(deal("KS 7H QS KH 7D 2C"))).toBe("KS QS 7D / 7H KH");
  });

  it("does not end the round on equal two-card totals, unless they are 6 or more", () => {
    const ends = [..."KA23456789"].map((rank) => nextPosition(deal(`${rank}S ${rank}H QS QH`)) === null);
    expect(ends).toEqual([false, false, false, false, false, false, true, true, true, true]);
  });

  it("draws Banker on 0 to 5 when Player has stood", () => {
    const due = [..."KA234567"].map((rank) => nextPosition(deal(`7S ${rank}H QS QH`)));
    expect(due).toEqual(["B3", "B3", "B3", "B3", "B3", "B3", null, null]);
  });
});

describe("correcting a card", () => {
  it.each([
    ["keeps cards that are still due", "2S 3H 3S KH 4D 5C", "P1", "AS", "AS 3S 4D / 3H KH 5C", null],
    ["drops both third cards for a natural", "2S 3H 3S KH 4D 5C", "B1", "9H", "2S 3S / 9H KH", null],
    ["drops Banker's when it now stands", "2S 3H 3S KH 4D 5C", "P3", "8D", "2S 3S 8D / 3H KH", null],
    ["awaits Banker's when it now draws", "2S 3H 3S KH 8D", "P3", "4D", "2S 3S 4D / 3H KH", "B3"],
    ["gives the fifth card to Banker", "2S 3H 3S KH 4D 5C", "P1", "4S", "4S 3S / 3H KH", "B3"],
    ["gives the fifth card to Player", "4S 3H 3S KH 5C", "P1", "2S", "2S 3S / 3H KH", "P3"],
    ["reopens a natural", "9S 3H KS KH", "P1", "2S", "2S KS / 3H KH", "P3"],
    ["works before four cards are out", "9S 3H", "P1", "2S", "2S / 3H", "P2"],
  ])("%s", (_, cards, position, card, after, due) => {
    const corrected = correctCard(deal(cards), position, card);
    expect([shown(corrected), nextPosition(corrected)]).toEqual([after, due]);
  });

  it("always leaves hands that dealing could have given", () => {
    const card = fc.constantFrom(...DECK);
    const positions = fc.constantFrom("P1", "B1", "P2", "B2", "P3", "B3");
    const cards = fc.array(card, { minLength: 1, maxLength: 6 });
    const property = fc.property(cards, positions, card, (dealt, position, replacement) => {
      const hands = dealRound(dealt);
      fc.pre(cardAt(hands, position) !== undefined);
      const corrected = correctCard(hands, position, replacement);
      expect(cardAt(corrected, position)).toBe(replacement);
      expect(dealRound(cardsInOrder(corrected))).toEqual(corrected);
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
