export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K"] as const;
export const SUITS = ["S", "H", "D", "C"] as const;

export type Rank = (typeof RANKS)[number];
export type Suit = (typeof SUITS)[number];
export type Card = `${Rank}${Suit}`;

/** One deck in the order that a shuffle starts from: spades, hearts, diamonds, clubs, each ace to king. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));

/** Checks what a program has passed as a card. */
export function placeInDeck(card: Card): number {
  const place = DECK.indexOf(card);
  if (place < 0) throw new RangeError(`"${card}" is not a card; parseCard reads typed ones`);
  return place;
}

export function rankOf(card: Card): Rank {
  return card[0] as Rank;
}

export function suitOf(card: Card): Suit {
  return card[1] as Suit;
}

export const CARD_VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** An ace counts 1, two to nine their face, tens and court cards 0. */
export function cardValue(card: Card): number {
  const face = RANKS.indexOf(rankOf(card)) + 1;
  return face < 10 ? face : 0;
}

/** Only the last digit of a sum counts. */
export function addToTotal(total: number, value: number): number {
  return (total + value) % 10;
}

export function handTotal(cards: readonly Card[]): number {
  return cards.map(cardValue).reduce(addToTotal, 0);
}

export const PAIRINGS = ["none", "pair", "perfect"] as const;
export type Pairing = (typeof PAIRINGS)[number];

/** A pair is two first cards of one rank; a perfect pair shares the suit too. */
export function pairingOf([first, second]: readonly Card[]): Pairing {
  if (!first || !second || rankOf(first) !== rankOf(second)) return "none";
  return first === second ? "perfect" : "pair";
}

const SUIT_SPELLINGS: Record<Suit, string> = { S: "S♠♤", H: "H♥♡❤", D: "D♦♢", C: "C♣♧" };

/** Reads a card as people type it (`th`, `10♥`, `k`). The suit is null where it was left out. */
export function parseTypedCard(text: string): { rank: Rank; suit: Suit | null } | null {
  // Normalising a long run of accents takes quadratic time.
  if (text.length > 100) return null;
  // Phone keyboards follow a suit symbol with a variation selector.
  const plain = text.normalize("NFKC").replace(/\p{Variation_Selector}|\s/gu, "");
  const [first, second, ...rest] = plain.toUpperCase().replace(/^10/, "T");
  const rank = RANKS.find((each) => each === first);
  if (!rank || rest.length > 0) return null;
  if (second === undefined) return { rank, suit: null };
  const suit = SUITS.find((each) => SUIT_SPELLINGS[each].includes(second));
  return suit ? { rank, suit } : null;
}

/** Like `parseTypedCard`, for where the suit is required. */
export function parseCard(text: string): Card | null {
  const typed = parseTypedCard(text);
  return typed?.suit ? `${typed.rank}${typed.suit}` : null;
}
