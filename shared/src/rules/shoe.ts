import { type Card, cardValue, DECK } from "./cards.ts";

export const MAX_DECKS = 8;
export const CARDS_BEHIND_CUT_CARD = 14;

export function checkDecks(decks: number): void {
  if (!Number.isInteger(decks) || decks < 1 || decks > MAX_DECKS) {
    throw new RangeError(`A shoe has 1 to ${MAX_DECKS} decks, not ${decks}`);
  }
}

export function shoeSize(decks: number): number {
  return decks * DECK.length;
}

/** Fisher–Yates over fresh decks. `randomBelow(n)` must be uniform over 0 to n − 1. */
export function shuffledDecks(decks: number, randomBelow: (bound: number) => number): Card[] {
  checkDecks(decks);
  const cards = Array.from({ length: decks }, () => DECK).flat();
  for (let last = cards.length - 1; last > 0; last--) {
    const other = randomBelow(last + 1);
    [cards[last], cards[other]] = [cards[other] as Card, cards[last] as Card];
  }
  return cards;
}

/** The cards gone before the first round: the one shown, and as many more as it counts, with tens and courts as 10. */
export function cardsBurned(burnCard: Card): number {
  return 1 + (cardValue(burnCard) || 10);
}

/**
 * Whether the cut card has come out once `cardsGone` cards have left the shoe. A round that begins with it out is
 * the last. At most 12 of the 14 cards behind it can be needed, so no round runs out.
 */
export function cutCardIsOut(decks: number, cardsGone: number): boolean {
  return cardsGone > shoeSize(decks) - CARDS_BEHIND_CUT_CARD;
}
