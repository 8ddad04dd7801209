import {
  BET_NAMES,
  type Bet,
  type Card,
  cardsInOrder,
  cardValue,
  dealRound,
  decisionsOf,
  explainDecision,
  type Hands,
  nextPosition,
  POSITION_NAMES,
  type Position,
  pairingOf,
  parseTypedCard,
  SIDES,
  type Side,
  type Slip,
  sideOf,
} from "@baccarat/shared";
import { Failure } from "../../failure.ts";
import type { TypedCards } from "./card-line.ts";
import { quoted } from "./spreadsheet.ts";

export interface TypedRound {
  /** For the rules. A card typed with no suit has a stand-in here. */
  hands: Hands;
  /** For people. A card typed with no suit is its rank alone. */
  shown: Record<Side, string[]>;
  typed: Record<Side, string[]>;
  /** Set where point values were taken for cards. */
  note?: string;
}

const POINT_VALUES = new Map([
  ["0", { rank: "T", name: "a ten" }],
  ["1", { rank: "A", name: "an ace" }],
]);

function whatIsDue(hands: Hands, position: Position): string {
  const decision = decisionsOf(hands)[sideOf(position)];
  return `${POSITION_NAMES[position]} was due${decision ? ` (${explainDecision(decision)})` : ""}`;
}

function whyComplete(hands: Hands): string {
  const reasons = Object.values(decisionsOf(hands)).flatMap((decision) => (decision ? explainDecision(decision) : []));
  return `no card was due after the first ${cardsInOrder(hands).length} (${reasons.join("; ")})`;
}

/** Deals one round, or throws a `Failure` that says what was due. */
export function readRound(given: TypedCards): TypedRound {
  const words = Array.isArray(given) ? given : [...given.player, ...given.banker];
  const cards: Card[] = [];
  const shown: TypedRound["shown"] = { player: [], banker: [] };
  const asTyped: TypedRound["typed"] = { player: [], banker: [] };
  const nextFor = (side: Side): string | undefined =>
    Array.isArray(given) ? given[cards.length] : given[side][shown[side].length];
  let hands = dealRound(cards);
  for (let position = nextPosition(hands); position; position = nextPosition(hands)) {
    const side = sideOf(position);
    const word = nextFor(side);
    if (!word) throw new Failure(`too few cards: after ${cards.length}, ${whatIsDue(hands, position)}`);
    const typed = parseTypedCard(POINT_VALUES.get(word)?.rank ?? word);
    if (!typed) {
      throw new Failure(
        `${quoted(word)} is not a card, and ${whatIsDue(hands, position)}. Cards look like AS, 10h, Q♦ or 7`,
      );
    }
    cards.push(`${typed.rank}${typed.suit ?? "S"}`);
    shown[side].push(typed.rank + (typed.suit ?? ""));
    asTyped[side].push(word);
    hands = dealRound(cards);
  }
  const extra = SIDES.map(nextFor).find(Boolean);
  if (extra) throw new Failure(`too many cards: ${quoted(extra)} is left over, and ${whyComplete(hands)}`);
  const read = [...POINT_VALUES].flatMap(([value, { name }]) => (words.includes(value) ? `${value} as ${name}` : []));
  return {
    hands,
    shown,
    typed: asTyped,
    ...(read.length > 0 && { note: `Read as point values: ${read.join(" and ")}.` }),
  };
}

/** A 0 may be a ten or any court card, so beside another of them it leaves a pair in doubt. */
export function checkPairsKnown({ hands, typed }: TypedRound, slip: Slip): void {
  const isInDoubt = (side: Side): boolean =>
    typed[side].slice(0, 2).includes("0") && hands[side].slice(0, 2).every((card) => cardValue(card) === 0);
  const hasSurePair = SIDES.some((side) => !isInDoubt(side) && pairingOf(hands[side]) !== "none");
  for (const side of SIDES.filter(isInDoubt)) {
    const bets: Bet[] = [`${side}Pair`, "perfectPair", ...(hasSurePair ? [] : ["eitherPair" as const])];
    const bet = bets.find((each) => slip[each]);
    if (bet) throw new Failure(`${BET_NAMES[bet]} depends on which card ${BET_NAMES[side]}'s 0 is; type 10, J, Q or K`);
  }
}

/** The side whose pair may or may not be perfect because a suit was left out, unless the other's settles it. */
export function sideWithUnknownPair({ shown }: TypedRound): Side | undefined {
  const hasSuits = (side: Side): boolean => shown[side].slice(0, 2).every((card) => card.length === 2);
  if (SIDES.some((side) => hasSuits(side) && shown[side][0] === shown[side][1])) return undefined;
  return SIDES.find((side) => !hasSuits(side) && shown[side][0]?.[0] === shown[side][1]?.[0]);
}
