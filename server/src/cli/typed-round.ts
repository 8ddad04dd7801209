import {
  type Card,
  cardsInOrder,
  dealRound,
  decisionsOf,
  explainDecision,
  type Hands,
  nextPosition,
  POSITION_NAMES,
  type Position,
  parseTypedCard,
  SIDES,
  type Side,
  sideOf,
} from "@baccarat/shared";
import { Failure } from "../failure.ts";

export interface TypedRound {
  /** For the rules. A card typed with no suit has a stand-in here. */
  hands: Hands;
  /** For people. A card typed with no suit is its rank alone. */
  shown: Record<Side, string[]>;
}

const SEPARATORS = /[\s,;|、"'[\]]+/u;

/** The words of a line, with a suit that stands apart ("10 ♥") joined to its rank. */
export function wordsOf(line: string): string[] {
  const words: string[] = [];
  for (const word of line.normalize("NFKC").split(SEPARATORS).filter(Boolean)) {
    const last = words.at(-1);
    const isSuitOfLast = last && parseTypedCard(last)?.suit === null && parseTypedCard(last + word)?.suit;
    words.push(isSuitOfLast ? words.pop() + word : word);
  }
  return words;
}

function whatIsDue(hands: Hands, position: Position): string {
  const decision = decisionsOf(hands)[sideOf(position)];
  return `${POSITION_NAMES[position]} was due${decision ? ` (${explainDecision(decision)})` : ""}`;
}

function whyComplete(hands: Hands): string {
  const reasons = Object.values(decisionsOf(hands)).flatMap((decision) => (decision ? explainDecision(decision) : []));
  return `no card was due after the first ${cardsInOrder(hands).length} (${reasons.join("; ")})`;
}

/** Deals one round from cards in dealing order, or throws a `Failure` that says what was due. */
export function readRound(words: readonly string[]): TypedRound {
  const cards: Card[] = [];
  const shown: TypedRound["shown"] = { player: [], banker: [] };
  for (const word of words) {
    const hands = dealRound(cards);
    const position = nextPosition(hands);
    const typed = parseTypedCard(word);
    const quoted = JSON.stringify(word.slice(0, 20));
    if (!position) throw new Failure(`too many cards: ${quoted} is left over, and ${whyComplete(hands)}`);
    if (!typed) {
      throw new Failure(`${quoted} is not a card, and ${whatIsDue(hands, position)}. Cards look like AS, 10h, Q♦ or 7`);
    }
    cards.push(`${typed.rank}${typed.suit ?? "S"}`);
    shown[sideOf(position)].push(typed.rank + (typed.suit ?? ""));
  }
  const hands = dealRound(cards);
  const due = nextPosition(hands);
  if (due) throw new Failure(`too few cards: after ${cards.length}, ${whatIsDue(hands, due)}`);
  return { hands, shown };
}

/** The side whose pair may or may not be perfect because a suit was left out, unless the other's settles it. */
export function sideWithUnknownPair({ shown }: TypedRound): Side | undefined {
  const hasSuits = (side: Side): boolean => shown[side].slice(0, 2).every((card) => card.length === 2);
  if (SIDES.some((side) => hasSuits(side) && shown[side][0] === shown[side][1])) return undefined;
  return SIDES.find((side) => !hasSuits(side) && shown[side][0]?.[0] === shown[side][1]?.[0]);
}
