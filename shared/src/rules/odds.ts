import { type Bet, type PayLine, PUSH } from "./bets.ts";
import { addToTotal, type Card, cardValue, DECK, PAIRINGS, pairingOf, placeInDeck } from "./cards.ts";
import { bankerDecision, playerDecision } from "./drawing.ts";
import { allEndings, handEnding, roundEnding, VALUES } from "./endings.ts";
import { POSITIONS, type Showdown, type Winner, winnerOf } from "./round.ts";
import { decidingLine } from "./settlement.ts";
import { checkDecks } from "./shoe.ts";
import type { Terms } from "./variants.ts";

// Every count here is of ordered six-card sequences. With 8 decks they stay below 2^53, so they are exact.

/** Two-card hands that play alike: the same values and the same kind of pair. */
interface Opening {
  values: number[];
  total: number;
  pairing: number;
  /** Each hand of the group, as two indexes into the deck. */
  hands: [number, number][];
}

function groupOpenings(): Opening[] {
  const groups = new Map<string, Opening>();
  DECK.forEach((first: Card, i) => {
    DECK.slice(0, i + 1).forEach((second: Card, j) => {
      const values = [cardValue(first), cardValue(second)].sort();
      const pairing = PAIRINGS.indexOf(pairingOf([first, second]));
      const key = `${values}/${pairing}`;
      const group = groups.get(key) ?? { values, total: values.reduce(addToTotal), pairing, hands: [] };
      group.hands.push([i, j]);
      groups.set(key, group);
    });
  });
  return [...groups.values()];
}

/** The ways for the first four cards to give these two openings. */
function waysToOpen(player: Opening, banker: Opening, copies: number[]): number {
  let ways = 0;
  for (const [a, b] of player.hands) {
    const ofA = copies[a] as number;
    const playerWays = a === b ? ofA * (ofA - 1) : 2 * ofA * (copies[b] as number);
    for (const hand of banker.hands) {
      const c = hand[0];
      const d = hand[1];
      const leftOfC = (copies[c] as number) - +(c === a) - +(c === b);
      const leftOfD = (copies[d] as number) - +(d === a) - +(d === b);
      ways += playerWays * (c === d ? leftOfC * (leftOfC - 1) : 2 * leftOfC * leftOfD);
    }
  }
  return ways;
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
  const left = DECK.length * decks - gone.length;
  if (left < POSITIONS.length) throw new RangeError(`${left} cards are left, and a round may need six`);
  return copies;
}

const freshCounts = new Map<number, Float64Array>();

/** The ways to reach each of `allEndings()`. */
export function countEndings(decks: number, gone: readonly Card[] = []): Float64Array {
  const known = gone.length === 0 && freshCounts.get(decks);
  if (known) return known;
  const copies = copiesLeft(decks, gone);
  const counts = new Float64Array(allEndings().length);
  const inShoe = VALUES.map((value) =>
    DECK.reduce((sum, card, place) => sum + (cardValue(card) === value ? (copies[place] as number) : 0), 0),
  );
  const afterFour = DECK.length * decks - gone.length - 4;
  const openings = groupOpenings();
  for (const player of openings) {
    for (const banker of openings) {
      const opened = waysToOpen(player, banker, copies);
      if (opened === 0) continue;
      const dealt = [...player.values, ...banker.values];
      const left = inShoe.map((count, value) => count - dealt.filter((each) => each === value).length);
      for (const playerThird of playerDecision(player.total, banker.total).draws ? VALUES : [null]) {
        const bankerDraws = bankerDecision(banker.total, player.total, playerThird).draws;
        for (const bankerThird of bankerDraws ? VALUES : [null]) {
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
  if (gone.length === 0) freshCounts.set(decks, counts);
  return counts;
}

interface CountedShowdown {
  showdown: Showdown;
  ways: number;
}

function allShowdowns(decks: number, gone: readonly Card[]): CountedShowdown[] {
  const counts = countEndings(decks, gone);
  return allEndings()
    .map((showdown, ending) => ({ showdown, ways: counts[ending] ?? 0 }))
    .filter(({ ways }) => ways > 0);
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
  const showdowns = allShowdowns(decks, [...gone]);
  const combinations = { total: 0, banker: 0, player: 0, tie: 0 };
  for (const { showdown, ways } of showdowns) {
    combinations.total += ways;
    combinations[winnerOf(showdown)] += ways;
  }
  const bets = table.map(({ bet, lines }): BetOdds => {
    const waysByLine = new Map<PayLine | undefined, number>();
    for (const { showdown, ways } of showdowns) {
      const line = decidingLine(lines, showdown);
      waysByLine.set(line, (waysByLine.get(line) ?? 0) + ways);
    }
    const chanceOf = (line: PayLine | undefined): number => (waysByLine.get(line) ?? 0) / combinations.total;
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
  return { combinations, bets };
}
