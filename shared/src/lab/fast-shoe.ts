import { addToTotal, CARD_VALUES, type Card, cardValue, DECK, PAIRINGS, pairingOf } from "../rules/cards.ts";
import { bankerDecision, playerDecision } from "../rules/drawing.ts";
import { handEnding, roundEnding } from "../rules/endings.ts";
import { cardsBurned, checkDecks, cutCardIsOut, MAX_DECKS, shuffle } from "../rules/shoe.ts";
import { seededRandom } from "./random.ts";

// Each table holds the answers of the functions that deal a live round. A card is its place in `DECK`.

const STOOD = CARD_VALUES.length;
const CARDS = DECK.length;

function tabulate<Row, Column>(
  rows: readonly Row[],
  columns: readonly Column[],
  answer: (row: Row, column: Column) => number,
): Uint8Array {
  return Uint8Array.from(rows.flatMap((row) => columns.map((column) => answer(row, column))));
}

const VALUE = Uint8Array.from(DECK, cardValue);
const PAIRING = tabulate(DECK, DECK, (first, second) => PAIRINGS.indexOf(pairingOf([first, second])));
const SUM = tabulate(CARD_VALUES, CARD_VALUES, addToTotal);
const PLAYER_DRAWS = tabulate(CARD_VALUES, CARD_VALUES, (player, banker) => +playerDecision(player, banker).draws);
const BANKER_DRAWS = tabulate(
  CARD_VALUES.flatMap((player) => CARD_VALUES.map((banker) => ({ player, banker }))),
  [...CARD_VALUES, null],
  ({ player, banker }, third) => +bankerDecision(banker, player, third).draws,
);

const at = (table: Uint8Array, place: number): number => table[place] as number;

/** A shoe that deals each round as the number of its ending. */
export class FastShoe {
  readonly cards: Uint8Array;
  cardsGone = 0;
  isOver = true;
  readonly #fresh: Uint8Array;
  readonly #randomBelow: (bound: number) => number;

  constructor(
    private readonly decks: number,
    seed: string,
  ) {
    checkDecks(decks);
    this.#fresh = Uint8Array.from({ length: decks * CARDS }, (_, place) => place % CARDS);
    this.cards = this.#fresh.slice();
    const random = seededRandom(seed);
    // Uneven by at most one part in ten million, which no run is long enough to see.
    this.#randomBelow = (bound) => (random() * bound) | 0;
  }

  shuffle(): void {
    this.cards.set(this.#fresh);
    shuffle(this.cards, this.#randomBelow);
    this.cardsGone = cardsBurned(DECK[at(this.cards, 0)] as Card);
    this.isOver = false;
  }

  named(from = 0, to = this.cards.length): Card[] {
    return Array.from(this.cards.subarray(from, to), (card) => DECK[card] as Card);
  }

  deal(): number {
    const { cards, cardsGone: first } = this;
    this.isOver = cutCardIsOut(this.decks, first);
    const p1 = at(cards, first);
    const b1 = at(cards, first + 1);
    const p2 = at(cards, first + 2);
    const b2 = at(cards, first + 3);
    let next = first + 4;
    let player = at(SUM, at(VALUE, p1) * 10 + at(VALUE, p2));
    let banker = at(SUM, at(VALUE, b1) * 10 + at(VALUE, b2));
    const opening = player * 10 + banker;
    const third = at(PLAYER_DRAWS, opening) ? at(VALUE, at(cards, next++)) : STOOD;
    const bankerDraws = at(BANKER_DRAWS, opening * (STOOD + 1) + third) === 1;
    if (third !== STOOD) player = at(SUM, player * 10 + third);
    if (bankerDraws) banker = at(SUM, banker * 10 + at(VALUE, at(cards, next++)));
    this.cardsGone = next;
    return roundEnding(
      handEnding(at(PAIRING, p1 * CARDS + p2), third !== STOOD, player),
      handEnding(at(PAIRING, b1 * CARDS + b2), bankerDraws, banker),
    );
  }
}

/** Without end, the shoes that a simulation with this seed plays. */
export function* seededShoes(seed: string | number, decks = MAX_DECKS): Generator<Card[]> {
  const shoe = new FastShoe(decks, String(seed));
  for (;;) {
    shoe.shuffle();
    yield shoe.named();
  }
}
