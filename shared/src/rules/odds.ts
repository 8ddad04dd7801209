import { type Bet, type PayLine, PUSH } from "./bets.ts";
import { addToTotal, CARD_VALUES, type Card, cardValue, DECK, PAIRINGS, pairingOf, placeInDeck } from "./cards.ts";
import { bankerDecision, playerDecision } from "./drawing.ts";
import { allEndings, handEnding, roundEnding } from "./endings.ts";
import { POSITIONS, type Winner, winnerOf } from "./round.ts";
import { decidingLine } from "./settlement.ts";
import { checkDecks, shoeSize } from "./shoe.ts";
import type { Terms } from "./variants.ts";

// Every count here is of ordered six-card sequences. With 8 decks they stay below 2^53, so they are exact.

/** Two-card hands that play alike: the same values and the same kind of pair. */
interface Opening {
  values: number[];
  total: number;
  pairing: number;
  /** How many such hands the shoe holds, and how many of them have one given copy of each card of `DECK`. */
  hands: number;
  handsWith: Float64Array;
}

function groupOpenings(copies: number[]): Opening[] {
  const groups = new Map<string, Opening>();
  DECK.forEach((first: Card, i) => {
    DECK.slice(0, i + 1).forEach((second: Card, j) => {
      const values = [cardValue(first), cardValue(second)].sort();
      const pairing = PAIRINGS.indexOf(pairingOf([first, second]));
      const key = `${values}/${pairing}`;
      const total = values.reduce(addToTotal);
      const group = groups.get(key) ?? { values, total, pairing, hands: 0, handsWith: new Float64Array(DECK.length) };
      const [ofFirst, ofSecond] = [copies[i] as number, (copies[j] as number) - +(i === j)];
      group.hands += (ofFirst * ofSecond) / (i === j ? 2 : 1);
      (group.handsWith[i] as number) += ofSecond;
      if (i !== j) (group.handsWith[j] as number) += ofFirst;
      groups.set(key, group);
    });
  });
  return [...groups.values()];
}

/** The ways for the first four cards to give these two openings: any two hands that share no card, in any order. */
function waysToOpen(player: Opening, banker: Opening, copies: number[]): number {
  // Two hands that share both their cards are taken off twice below.
  let pairs = player.hands * banker.hands + (player === banker ? player.hands : 0);
  for (let card = 0; card < copies.length; card++) {
    pairs -= (copies[card] as number) * (player.handsWith[card] as number) * (banker.handsWith[card] as number);
  }
  return 4 * pairs;
}

function endingOf({ pairing, total }: Opening, third: number | null): number {
  return handEnding(pairing, third !== null, addToTotal(total, third ?? 0));
}

/** The ways to draw the fifth and sixth cards. One that the round does not use (null) may be any that is left. */
function waysToFinish(left: number[], cardsLeft: number, fifth: number | null, sixth: number | null): number {
  const fifthWays = fifth === null ? cardsLeft : (left[fifth] ?? 0);
  return fifthWays * (sixth === null ? cardsLeft - 1 : (left[sixth] ?? 0) - +(sixth === fifth));
}

/** How many of each card of `DECK` the shoe still holds. */
function copiesLeft(decks: number, gone: readonly Card[]): number[] {
  checkDecks(decks);
  const copies = DECK.map(() => decks);
  for (const card of gone) {
    const place = placeInDeck(card);
    if (--(copies[place] as number) < 0) throw new RangeError(`${card} is gone more often than ${decks} decks allow`);
  }
  const left = shoeSize(decks) - gone.length;
  if (left < POSITIONS.length) throw new RangeError(`${left} cards are left, and a round may need six`);
  return copies;
}

function countEndings(decks: number, gone: readonly Card[]): Float64Array {
  const copies = copiesLeft(decks, gone);
  const counts = new Float64Array(allEndings().length);
  const inShoe = CARD_VALUES.map((value) =>
    DECK.reduce((sum, card, place) => sum + (cardValue(card) === value ? (copies[place] as number) : 0), 0),
  );
  const afterFour = shoeSize(decks) - gone.length - 4;
  const openings = groupOpenings(copies);
  for (const player of openings) {
    for (const banker of openings) {
      const opened = waysToOpen(player, banker, copies);
      if (opened === 0) continue;
      const left = inShoe.slice();
      for (const value of player.values.concat(banker.values)) (left[value] as number)--;
      for (const playerThird of playerDecision(player.total, banker.total).draws ? CARD_VALUES : [null]) {
        const bankerDraws = bankerDecision(banker.total, player.total, playerThird).draws;
        for (const bankerThird of bankerDraws ? CARD_VALUES : [null]) {
          const ways = waysToFinish(
            left,
            afterFour,
            playerThird ?? bankerThird,
            playerThird === null ? null : bankerThird,
          );
          const index = roundEnding(endingOf(player, playerThird), endingOf(banker, bankerThird));
          counts[index] = (counts[index] ?? 0) + opened * ways;
        }
      }
    }
  }
  return counts;
}

interface CountedShoe {
  /** The ways to reach each of `allEndings()`. */
  counts: Float64Array;
  combinations: Odds["combinations"];
  /** The ways in which a bet loses, and then those in which each of its lines decides it. */
  waysOf(lines: readonly PayLine[]): number[];
}

const placeOf = (lines: readonly PayLine[], line: PayLine | undefined): number => (line ? lines.indexOf(line) + 1 : 0);

function countShoe(decks: number, gone: readonly Card[]): CountedShoe {
  const counts = countEndings(decks, gone);
  const reached = allEndings().flatMap((showdown, ending) =>
    counts[ending] ? { showdown, ways: counts[ending] } : [],
  );
  const combinations = { total: 0, banker: 0, player: 0, tie: 0 };
  for (const { showdown, ways } of reached) {
    combinations.total += ways;
    combinations[winnerOf(showdown)] += ways;
  }
  const known = new Map<string, number[]>();
  const waysOf = (lines: readonly PayLine[]): number[] => {
    const key = lines.map(({ when }) => when).join();
    const found = known.get(key);
    if (found) return found;
    const byLine: number[] = Array(lines.length + 1).fill(0);
    for (const { showdown, ways } of reached) (byLine[placeOf(lines, decidingLine(lines, showdown))] as number) += ways;
    known.set(key, byLine);
    return byLine;
  };
  return { counts, combinations, waysOf };
}

/** By decks. A server works out the odds of every table that is opened or changed, and its other tables wait. */
const freshShoes = new Map<number, CountedShoe>();

export function countFreshShoe(decks: number): CountedShoe {
  const shoe = freshShoes.get(decks) ?? countShoe(decks, []);
  freshShoes.set(decks, shoe);
  return shoe;
}

export interface BetOdds {
  bet: Bet;
  /** The chance of a win. */
  chance: number;
  pushChance: number;
  /** The expected loss as a fraction of the stake; negative where bettors have the edge. */
  houseEdge: number;
  lines: (PayLine & { chance: number })[];
}

export interface Odds {
  combinations: Record<Winner | "total", number>;
  bets: BetOdds[];
}

/** The exact odds of the next round once the cards `gone` have been seen, by enumeration through the rules that deal and pay. */
export function exactOdds(table: readonly Terms[], decks: number, gone: Iterable<Card> = []): Odds {
  const seen = [...gone];
  const { combinations, waysOf } = seen.length === 0 ? countFreshShoe(decks) : countShoe(decks, seen);
  const bets = table.map(({ bet, lines }): BetOdds => {
    const ways = waysOf(lines);
    const chanceOf = (line: PayLine | undefined): number => (ways[placeOf(lines, line)] ?? 0) / combinations.total;
    const sum = (weight: (line: PayLine) => number): number =>
      lines.reduce((total, line) => total + chanceOf(line) * weight(line), 0);
    return {
      bet,
      chance: sum((line) => +(line.pays !== PUSH)),
      pushChance: sum((line) => +(line.pays === PUSH)),
      houseEdge: chanceOf(undefined) - sum((line) => line.pays / 100),
      lines: lines.map((line) => ({ ...line, chance: chanceOf(line) })),
    };
  });
  return { combinations: { ...combinations }, bets };
}
