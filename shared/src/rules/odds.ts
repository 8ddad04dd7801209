import { type Bet, type PayLine, PUSH } from "./bets.ts";
import { addToTotal, type Card, cardValue, DECK, PAIRINGS, pairingOf } from "./cards.ts";
import { bankerDecision, playerDecision } from "./drawing.ts";
import { type HandSummary, type Showdown, type Winner, winnerOf } from "./round.ts";
import { decidingLine } from "./settlement.ts";
import { checkDecks } from "./shoe.ts";
import type { Terms } from "./variants.ts";

// Every count here is of ordered six-card sequences. With 8 decks they stay below 2^53, so they are exact.

const VALUES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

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
function waysToOpen(player: Opening, banker: Opening, decks: number): number {
  let ways = 0;
  for (const [a, b] of player.hands) {
    const playerWays = a === b ? decks * (decks - 1) : 2 * decks * decks;
    for (const hand of banker.hands) {
      const c = hand[0];
      const d = hand[1];
      const leftOfC = decks - +(c === a) - +(c === b);
      const leftOfD = decks - +(d === a) - +(d === b);
      ways += playerWays * (c === d ? leftOfC * (leftOfC - 1) : 2 * leftOfC * leftOfD);
    }
  }
  return ways;
}

/** Every way that a hand can end, in the order of `endingIndex`. */
const ENDINGS: HandSummary[] = PAIRINGS.flatMap((pairing) =>
  [2, 3].flatMap((cards) => VALUES.map((total) => ({ total, cards, pairing }))),
);

function endingIndex(opening: Opening, third: number | null): number {
  return opening.pairing * 20 + (third === null ? opening.total : 10 + addToTotal(opening.total, third));
}

/** The ways to draw the fifth and sixth cards. One that the round does not use (null) may be any that is left. */
function waysToFinish(left: number[], cardsLeft: number, fifth: number | null, sixth: number | null): number {
  const fifthWays = fifth === null ? cardsLeft : (left[fifth] ?? 0);
  return fifthWays * (sixth === null ? cardsLeft - 1 : (left[sixth] ?? 0) - +(sixth === fifth));
}

function countEndings(decks: number): Float64Array {
  const counts = new Float64Array(ENDINGS.length ** 2);
  const inShoe = VALUES.map((value) => DECK.filter((card) => cardValue(card) === value).length * decks);
  const afterFour = DECK.length * decks - 4;
  const openings = groupOpenings();
  for (const player of openings) {
    for (const banker of openings) {
      const opened = waysToOpen(player, banker, decks);
      if (opened === 0) continue;
      const gone = [...player.values, ...banker.values];
      const left = inShoe.map((count, value) => count - gone.filter((each) => each === value).length);
      for (const playerThird of playerDecision(player.total, banker.total).draws ? VALUES : [null]) {
        const bankerDraws = bankerDecision(banker.total, player.total, playerThird).draws;
        for (const bankerThird of bankerDraws ? VALUES : [null]) {
          const ways = waysToFinish(
            left,
            afterFour,
            playerThird ?? bankerThird,
            playerThird === null ? null : bankerThird,
          );
          const index = endingIndex(player, playerThird) * ENDINGS.length + endingIndex(banker, bankerThird);
          counts[index] = (counts[index] ?? 0) + opened * ways;
        }
      }
    }
  }
  return counts;
}

interface CountedShowdown {
  showdown: Showdown;
  ways: number;
}

const showdownsByDecks = new Map<number, CountedShowdown[]>();

function allShowdowns(decks: number): CountedShowdown[] {
  const known = showdownsByDecks.get(decks);
  if (known) return known;
  const counts = countEndings(decks);
  const showdowns = ENDINGS.flatMap((player, row) =>
    ENDINGS.map((banker, column) => ({
      showdown: { player, banker },
      ways: counts[row * ENDINGS.length + column] ?? 0,
    })),
  ).filter(({ ways }) => ways > 0);
  showdownsByDecks.set(decks, showdowns);
  return showdowns;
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

/** The exact odds of the first round of a fresh shoe, by enumeration through the rules that deal and pay. */
export function exactOdds(table: readonly Terms[], decks: number): Odds {
  checkDecks(decks);
  const showdowns = allShowdowns(decks);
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
