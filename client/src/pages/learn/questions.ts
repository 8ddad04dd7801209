import {
  type Bet,
  type Card,
  CHIP,
  cardsInOrder,
  cardValue,
  DECK,
  type Decision,
  dealRound,
  decidingLine,
  type Hands,
  handTotal,
  nextPosition,
  type PayLine,
  POSITIONS,
  payTable,
  resultOf,
  type SettledBet,
  SIDES,
  type Side,
  settleSlip,
  showdownOf,
  sideOf,
  VARIANT_IDS,
  VARIANTS,
  type VariantId,
} from "@baccarat/shared";
import type { Random } from "@baccarat/shared/lab";
import { pick } from "./drill.ts";

export const LESSONS = ["count", "draw", "call", "pay"] as const;
export type LessonId = (typeof LESSONS)[number];

/** `id` names what is being asked, which comes back with other cards after a miss. */
export type Question = { id: string; hands: Hands } & (
  | { lesson: "count"; side: Side }
  | { lesson: "draw"; decision: Decision }
  | { lesson: "call" }
  | { lesson: "pay"; variant: VariantId; bet: Bet; stake: number }
);
export type QuestionOf<Lesson extends LessonId> = Extract<Question, { lesson: Lesson }>;

/** A total; `draw` or `stand`; a round's calls with spaces between; or `push`, `lose` or the winnings. */
export type Given = string;

export const CALLS = ["player", "banker", "playerWins", "tieWins", "bankerWins"] as const;
export type Call = (typeof CALLS)[number];

export const FIRST_CARDS = 4;

function dealUntil(random: Random, fits: (hands: Hands) => boolean): Hands {
  for (;;) {
    const hands = dealRound(POSITIONS.map(() => DECK[Math.floor(random() * DECK.length)] as Card));
    if (fits(hands)) return hands;
  }
}

export const sumOf = (hand: readonly Card[]): number => hand.reduce((sum, card) => sum + cardValue(card), 0);

const hasZero = (hand: Card[]): boolean => hand.some((card) => cardValue(card) === 0);

const COUNTS: Record<string, (hand: Card[]) => boolean> = {
  small: (hand) => hand.length === 2 && !hasZero(hand) && sumOf(hand) < 10,
  court: (hand) => hand.length === 2 && hasZero(hand),
  large: (hand) => hand.length === 2 && sumOf(hand) >= 10,
  three: (hand) => hand.length === 3 && sumOf(hand) >= 10,
};

const ROUNDS: Record<string, (hands: Hands) => boolean> = {
  natural: (hands) => resultOf(hands).natural,
  playerDraws: ({ player, banker }) => player.length > banker.length,
  bankerDraws: ({ player, banker }) => player.length < banker.length,
  bothDraw: (hands) => cardsInOrder(hands).length === POSITIONS.length,
  bothStand: (hands) => cardsInOrder(hands).length === FIRST_CARDS && !resultOf(hands).natural,
  tie: (hands) => resultOf(hands).winner === "tie",
};

export function linesOf(variant: VariantId, bet: Bet): PayLine[] {
  return payTable(variant).find((terms) => terms.bet === bet)?.lines ?? [];
}

function sideBetsOf(variant: VariantId): string[] {
  return VARIANTS[variant].sideBets.flatMap((bet) =>
    linesOf(variant, bet).map(({ when }) => `${variant} ${bet} ${when}`),
  );
}

export const SIDE_BET_TOPICS = VARIANT_IDS.map(sideBetsOf);
const COMMISSION = ["mini banker bankerWins", "classic banker bankerWins"];

/** A lesson takes its groups in turn, and a topic at random from each. */
export const SYLLABUS: Record<Exclude<LessonId, "draw">, string[][]> = {
  count: Object.keys(COUNTS).map((id) => [id]),
  call: Object.keys(ROUNDS).map((id) => [id]),
  pay: [
    COMMISSION,
    ["mini banker tie", "classic player tie"],
    ["no-commission banker bankerWinsOn6"],
    ["ez banker bankerThreeCard7", "golden-frog banker bankerThreeCard7"],
    ["mini player playerWins", "ez banker bankerWins", "no-commission banker bankerWins"],
    ["mini tie tie"],
    ["mini banker lose", "classic tie lose", "ez dragon7 lose", "no-commission lucky6 lose"],
    ...SIDE_BET_TOPICS,
    COMMISSION,
    COMMISSION,
  ],
};

/** In chips. None gives a round commission. */
const AWKWARD_STAKES = [7, 15, 35, 45, 55, 65, 85, 115, 135, 165, 235, 275, 345, 485, 615, 775, 1_225];
const SIDE_STAKES = [3, 5, 7, 12, 15, 25, 35];

function payQuestion(id: string, random: Random): Question {
  const [variant, bet, when] = id.split(" ") as [VariantId, Bet, string];
  const lines = linesOf(variant, bet);
  const hands = dealUntil(random, (each) => (decidingLine(lines, showdownOf(each))?.when ?? "lose") === when);
  const stake = pick(bet === "banker" || bet === "player" ? AWKWARD_STAKES : SIDE_STAKES, random) * CHIP;
  return { lesson: "pay", id, hands, variant, bet, stake };
}

export function questionOn(lesson: keyof typeof SYLLABUS, id: string, random: Random): Question {
  if (lesson === "pay") return payQuestion(id, random);
  if (lesson === "call") return { lesson, id, hands: dealUntil(random, ROUNDS[id] as (typeof ROUNDS)[string]) };
  const side = pick(SIDES, random);
  const hands = dealUntil(random, (each) => COUNTS[id]?.(each[side]) === true);
  return { lesson, id, side, hands };
}

/** What the dealer says after the first four cards: who gets each further card, and then who has won. */
export function callsOf(hands: Hands): Call[] {
  const cards = cardsInOrder(hands);
  const draws = cards
    .slice(FIRST_CARDS)
    .flatMap((_, more) => nextPosition(dealRound(cards.slice(0, FIRST_CARDS + more))) ?? []);
  return [...draws.map(sideOf), `${resultOf(hands).winner}Wins`];
}

export function paymentOf({ variant, bet, stake, hands }: QuestionOf<"pay">): SettledBet {
  return settleSlip({ [bet]: stake }, payTable(variant), showdownOf(hands)).bets[0] as SettledBet;
}

export function rightAnswer(question: Question): Given {
  if (question.lesson === "count") return String(handTotal(question.hands[question.side]));
  if (question.lesson === "draw") return question.decision.draws ? "draw" : "stand";
  if (question.lesson === "call") return callsOf(question.hands).join(" ");
  const { outcome, won } = paymentOf(question);
  return outcome === "win" ? String(won) : outcome;
}
