import { type Card, cardValue, DECK, placeInDeck } from "./cards.ts";
import { cardsInOrder, dealRound, type Hands, POSITIONS, type RoundResult, resultOf } from "./round.ts";

export const MAX_DECKS = 8;
const CARDS_BEHIND_CUT_CARD = 14;

export function checkDecks(decks: number): void {
  if (!Number.isInteger(decks) || decks < 1 || decks > MAX_DECKS) {
    throw new RangeError(
      `A shoe has 1 to ${MAX_DECKS} decks, not ${typeof decks === "string" ? `the text "${decks}"` : decks}`,
    );
  }
}

export function shoeSize(decks: number): number {
  return decks * DECK.length;
}

/** Fisher–Yates, in place. `randomBelow(n)` must be uniform over 0 to n − 1. */
export function shuffle<Item>(
  cards: { length: number; [place: number]: Item },
  randomBelow: (bound: number) => number,
): void {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = randomBelow(last + 1);
    const card = cards[last] as Item;
    cards[last] = cards[other] as Item;
    cards[other] = card;
  }
}

export function shuffledDecks(decks: number, randomBelow: (bound: number) => number): Card[] {
  checkDecks(decks);
  const cards = Array.from({ length: decks }, () => DECK).flat();
  shuffle(cards, randomBelow);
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

export interface ShoeRound {
  hands: Hands;
  result: RoundResult;
  /** After this round, with the burned cards. */
  cardsGone: number;
}

/** The rounds of a whole shuffled shoe, from the burn to the cut card. */
export function* roundsOfShoe(cards: readonly Card[]): Generator<ShoeRound> {
  const decks = cards.length / DECK.length;
  if (!Number.isInteger(decks)) throw new RangeError(`A shoe is whole decks, not ${cards.length} cards`);
  checkDecks(decks);
  cards.forEach(placeInDeck);
  let cardsGone = cardsBurned(cards[0] as Card);
  for (let isLast = false; !isLast; ) {
    isLast = cutCardIsOut(decks, cardsGone);
    const hands = dealRound(cards.slice(cardsGone, cardsGone + POSITIONS.length));
    cardsGone += cardsInOrder(hands).length;
    yield { hands, result: resultOf(hands), cardsGone };
  }
}
