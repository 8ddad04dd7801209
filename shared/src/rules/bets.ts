import type { Side } from "./drawing.ts";
import { type HandSummary, holdsNatural, type Showdown, winnerOf } from "./round.ts";

export const MAIN_BETS = ["player", "banker", "tie"] as const;
export const SIDE_BETS = [
  "playerPair",
  "bankerPair",
  "eitherPair",
  "perfectPair",
  "big",
  "small",
  "playerBonus",
  "bankerBonus",
  "dragon7",
  "panda8",
  "jinChan7",
  "koi8",
  "eightOverSix",
  "naturalNineOverSeven",
  "nineOverOne",
  "nineOverSeven",
  "lucky6",
] as const;
export const BETS = [...MAIN_BETS, ...SIDE_BETS] as const;

export type SideBet = (typeof SIDE_BETS)[number];
export type Bet = (typeof BETS)[number];

/** A player's stakes in one round. */
export type Slip = Partial<Record<Bet, number>>;

type Test = (showdown: Showdown) => boolean;
type HandTest = (hand: HandSummary) => boolean;

const OTHER = { player: "banker", banker: "player" } as const;

const has =
  (total: number, cards?: number): HandTest =>
  (hand) =>
    hand.total === total && (cards === undefined || hand.cards === cards);
const wins =
  (side: Side, test: HandTest = () => true): Test =>
  (showdown) =>
    winnerOf(showdown) === side && test(showdown[side]);
const winsBy =
  (side: Side, margin: number): Test =>
  (showdown) =>
    showdown[side].total - showdown[OTHER[side]].total === margin;
const beats =
  (high: HandTest, low: HandTest): Test =>
  ({ player, banker }) =>
    (high(player) && low(banker)) || (high(banker) && low(player));
const either =
  (test: HandTest): Test =>
  ({ player, banker }) =>
    test(player) || test(banker);
const paired: HandTest = (hand) => hand.pairing !== "none";
const tied: Test = (showdown) => winnerOf(showdown) === "tie";

/** Everything that a line of a pay table can ask of a round. */
export const CONDITIONS = {
  playerWins: wins("player"),
  bankerWins: wins("banker"),
  tie: tied,
  naturalTie: (showdown) => tied(showdown) && holdsNatural(showdown.player),
  playerPair: ({ player }) => paired(player),
  bankerPair: ({ banker }) => paired(banker),
  eitherPair: either(paired),
  perfectPair: either((hand) => hand.pairing === "perfect"),
  fiveOrSixCards: either((hand) => hand.cards === 3),
  fourCards: ({ player, banker }) => player.cards + banker.cards === 4,
  bankerThreeCard7: wins("banker", has(7, 3)),
  playerThreeCard8: wins("player", has(8, 3)),
  bankerWinsOn6: wins("banker", has(6)),
  bankerTwoCard6: wins("banker", has(6, 2)),
  bankerThreeCard6: wins("banker", has(6, 3)),
  eightOverSix: beats(has(8), has(6)),
  naturalNineOverSeven: beats(has(9, 2), has(7, 2)),
  nineOverOne: beats(has(9, 3), has(1, 3)),
  nineOverSeven: beats(has(9, 3), has(7, 3)),
  playerNatural: wins("player", holdsNatural),
  playerBy4: winsBy("player", 4),
  playerBy5: winsBy("player", 5),
  playerBy6: winsBy("player", 6),
  playerBy7: winsBy("player", 7),
  playerBy8: winsBy("player", 8),
  playerBy9: winsBy("player", 9),
  bankerNatural: wins("banker", holdsNatural),
  bankerBy4: winsBy("banker", 4),
  bankerBy5: winsBy("banker", 5),
  bankerBy6: winsBy("banker", 6),
  bankerBy7: winsBy("banker", 7),
  bankerBy8: winsBy("banker", 8),
  bankerBy9: winsBy("banker", 9),
} satisfies Record<string, Test>;

export type Condition = keyof typeof CONDITIONS;

/** A bet is settled by the first of its lines whose condition holds, and loses if none does. */
export interface PayLine {
  when: Condition;
  /** Hundredths of the stake won: 800 is 8:1, and 0 is a push. */
  pays: number;
  /** The line is even money less commission, and the shortfall is reported as such. */
  commission?: true;
}

export const PUSH = 0;

const line = (when: Condition, pays: number): PayLine => ({ when, pays });

export const BANKER_PAYS = ["commission", "pushOnThreeCard7", "halfOn6"] as const;
export type BankerPay = (typeof BANKER_PAYS)[number];

const BANKER_LINES: Record<BankerPay, PayLine[]> = {
  commission: [{ ...line("bankerWins", 95), commission: true }, line("tie", PUSH)],
  pushOnThreeCard7: [line("bankerThreeCard7", PUSH), line("bankerWins", 100), line("tie", PUSH)],
  halfOn6: [line("bankerWinsOn6", 50), line("bankerWins", 100), line("tie", PUSH)],
};

const bonusLines = (side: Side): PayLine[] => [
  line(`${side}Natural`, 100),
  line("naturalTie", PUSH),
  line(`${side}By9`, 3000),
  line(`${side}By8`, 1000),
  line(`${side}By7`, 600),
  line(`${side}By6`, 400),
  line(`${side}By5`, 200),
  line(`${side}By4`, 100),
];

const LINES: Record<Exclude<Bet, "banker">, PayLine[]> = {
  player: [line("playerWins", 100), line("tie", PUSH)],
  tie: [line("tie", 800)],
  playerPair: [line("playerPair", 1100)],
  bankerPair: [line("bankerPair", 1100)],
  eitherPair: [line("eitherPair", 500)],
  perfectPair: [line("perfectPair", 2500)],
  big: [line("fiveOrSixCards", 54)],
  small: [line("fourCards", 150)],
  playerBonus: bonusLines("player"),
  bankerBonus: bonusLines("banker"),
  dragon7: [line("bankerThreeCard7", 4000)],
  panda8: [line("playerThreeCard8", 2500)],
  jinChan7: [line("bankerThreeCard7", 4000)],
  koi8: [line("playerThreeCard8", 2500)],
  eightOverSix: [line("eightOverSix", 2500)],
  naturalNineOverSeven: [line("naturalNineOverSeven", 5000)],
  nineOverOne: [line("nineOverOne", 15000)],
  nineOverSeven: [line("nineOverSeven", 20000)],
  lucky6: [line("bankerTwoCard6", 1200), line("bankerThreeCard6", 2000)],
};

export function standardLines(bet: Bet, bankerPay: BankerPay): PayLine[] {
  return bet === "banker" ? BANKER_LINES[bankerPay] : LINES[bet];
}

export function isBet(name: string): name is Bet {
  return (BETS as readonly string[]).includes(name);
}

export function isMainBet(bet: Bet): boolean {
  return (MAIN_BETS as readonly Bet[]).includes(bet);
}

export function stakesOf(slip: Slip): [bet: Bet, stake: number][] {
  return Object.entries(slip) as [Bet, number][];
}

export function slipTotal(slip: Slip): number {
  return Object.values(slip).reduce((sum, stake) => sum + stake, 0);
}
