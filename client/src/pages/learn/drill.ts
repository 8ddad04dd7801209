import {
  bankerDecision,
  type Card,
  cardValue,
  DECK,
  type Decision,
  dealRound,
  decisionsOf,
  type Hands,
  playerDecision,
  type Side,
} from "@baccarat/shared";
import type { Random } from "@baccarat/shared/lab";

/** A cell of the chart: one situation that the drawing rule decides. */
export interface Cell {
  id: string;
  decision: Decision;
}

export const TOTALS = [0, 1, 2, 3, 4, 5, 6, 7];
/** The value of Player's third card, or null where Player stood. */
export const THIRD_CARDS = [null, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const DRAWING_TOTALS = TOTALS.filter((total) => playerDecision(total, 0).draws);
const STANDING_TOTALS = TOTALS.filter((total) => !DRAWING_TOTALS.includes(total));

export function cellOf(decision: Decision): Cell {
  const { side, total, against, reason } = decision;
  const isNatural = reason === "natural" || reason === "facesNatural";
  return { id: isNatural ? "natural" : `${side}-${total}-${against}`, decision };
}

export const NATURAL_CELL = cellOf(playerDecision(8, 0));
export const PLAYER_CELLS = TOTALS.map((total) => cellOf(playerDecision(total, 0)));
export const BANKER_ROWS = TOTALS.map((total) => THIRD_CARDS.map((third) => cellOf(bankerDecision(total, 0, third))));
export const CELLS = [NATURAL_CELL, ...PLAYER_CELLS, ...BANKER_ROWS.flat()];

export function pick<Item>(items: readonly Item[], random: Random, weightOf: (item: Item) => number = () => 1): Item {
  let left = random() * items.reduce((sum, item) => sum + weightOf(item), 0);
  for (const item of items) {
    left -= weightOf(item);
    if (left < 0) return item;
  }
  return items.at(-1) as Item;
}

export interface Example extends Cell {
  lesson: "draw";
  /** The cards up to the moment of the decision. */
  hands: Hands;
}

function twoCardTotals({ id, decision }: Cell, random: Random): [player: number, banker: number] {
  const any = pick(TOTALS, random);
  if (id === NATURAL_CELL.id) return random() < 0.5 ? [pick([8, 9], random), any] : [any, pick([8, 9], random)];
  if (decision.side === "player") return [decision.total, any];
  return [pick(decision.against === null ? STANDING_TOTALS : DRAWING_TOTALS, random), decision.total];
}

/** Deals cards that lead to a cell. */
export function exampleOf(cell: Cell, random: Random = Math.random): Example {
  const worth = (value: number): Card =>
    pick(
      DECK.filter((card) => cardValue(card) === value),
      random,
    );
  const totals = twoCardTotals(cell, random);
  const firsts = totals.map(() => pick(DECK, random));
  const seconds = firsts.map((first, hand) => worth((10 + (totals[hand] ?? 0) - cardValue(first)) % 10));
  const { against } = cell.decision;
  const hands = dealRound([...firsts, ...seconds, ...(against === null ? [] : [worth(against)])]);
  // Against a natural, the question worth asking is about the other hand.
  const facingNatural: Side = totals[0] > totals[1] ? "banker" : "player";
  const side = cell.id === NATURAL_CELL.id ? facingNatural : cell.decision.side;
  return { ...cellOf(decisionsOf(hands)[side] as Decision), lesson: "draw", hands };
}

/** For each missed cell or topic, the right answers that it still needs. */
export type Owed = Record<string, number>;

const ANSWERS_OWED_FOR_A_MISS = 2;
export const SHARE_OF_REVIEWS = 0.5;

export function afterAnswer(owed: Owed, cell: { id: string }, isRight: boolean): Owed {
  const { [cell.id]: before = 0, ...others } = owed;
  // A saved score can owe more.
  const after = isRight ? Math.min(before, ANSWERS_OWED_FOR_A_MISS) - 1 : ANSWERS_OWED_FOR_A_MISS;
  return after > 0 ? { ...others, [cell.id]: after } : others;
}

/** Rows with one answer throughout would otherwise take nearly half of the questions. */
function interestOf({ id, decision: { reason } }: Cell): number {
  if (id === NATURAL_CELL.id) return 20;
  return reason === "bankerAlwaysDraws" || reason === "bankerAlwaysStands" ? 1 : 4;
}

/** Half the time a missed cell, likelier if it has not been right since; never the same cell twice running. */
export function nextCell(owed: Owed, last: Cell | null, random: Random = Math.random): Cell {
  const others = CELLS.filter(({ id }) => id !== last?.id);
  const missed = others.filter(({ id }) => owed[id]);
  const isReview = missed.length > 0 && random() < SHARE_OF_REVIEWS;
  return isReview ? pick(missed, random, ({ id }) => owed[id] ?? 0) : pick(others, random, interestOf);
}
