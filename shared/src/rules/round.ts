import { type Card, cardValue, handTotal, type Pairing, pairingOf } from "./cards.ts";
import { bankerDecision, type Decision, isNatural, playerDecision, type Side } from "./drawing.ts";

/** The places for cards, in dealing order. */
export const POSITIONS = ["P1", "B1", "P2", "B2", "P3", "B3"] as const;
export type Position = (typeof POSITIONS)[number];

export type Hands = Record<Side, Card[]>;
export type Winner = Side | "tie";

export const NO_CARDS: Hands = { player: [], banker: [] };

export function sideOf(position: Position): Side {
  return position[0] === "P" ? "player" : "banker";
}

function indexOf(position: Position): number {
  return Number(position[1]) - 1;
}

export function cardAt(hands: Hands, position: Position): Card | undefined {
  return hands[sideOf(position)][indexOf(position)];
}

/** Fills the next position of a hand, or replaces the card in a filled one. */
export function placeCard(hands: Hands, position: Position, card: Card): Hands {
  const hand = [...hands[sideOf(position)]];
  hand[indexOf(position)] = card;
  return { ...hands, [sideOf(position)]: hand };
}

export function cardsInOrder(hands: Hands): Card[] {
  return POSITIONS.flatMap((position) => cardAt(hands, position) ?? []);
}

/** The hands as they stood before the card at `position` came. */
export function handsBefore(hands: Hands, position: Position): Hands {
  return dealRound(POSITIONS.slice(0, POSITIONS.indexOf(position)).flatMap((each) => cardAt(hands, each) ?? []));
}

/** Each side's decision, or null while a card that it depends on is missing. */
export function decisionsOf(hands: Hands): Record<Side, Decision | null> {
  if (hands.player.length < 2 || hands.banker.length < 2) return { player: null, banker: null };
  const playerTotal = handTotal(hands.player.slice(0, 2));
  const bankerTotal = handTotal(hands.banker.slice(0, 2));
  const player = playerDecision(playerTotal, bankerTotal);
  if (!player.draws) return { player, banker: bankerDecision(bankerTotal, playerTotal, null) };
  const third = hands.player[2];
  return { player, banker: third ? bankerDecision(bankerTotal, playerTotal, cardValue(third)) : null };
}

/** Where the next card goes, or null when the round is complete. */
export function nextPosition(hands: Hands): Position | null {
  const { player, banker } = decisionsOf(hands);
  const wanted = (position: Position): boolean =>
    indexOf(position) < 2 || (sideOf(position) === "player" ? player : banker)?.draws === true;
  return POSITIONS.find((position) => wanted(position) && !cardAt(hands, position)) ?? null;
}

/** Deals from the front of `cards` until the round is complete or they run out; `nextPosition` tells which. */
export function dealRound(cards: readonly Card[]): Hands {
  let hands = NO_CARDS;
  for (const card of cards) {
    const position = nextPosition(hands);
    if (!position) break;
    hands = placeCard(hands, position, card);
  }
  return hands;
}

/** Replaces a card, and drops the third cards that the corrected hands do not call for. */
export function correctCard(hands: Hands, position: Position, card: Card): Hands {
  const corrected = placeCard(hands, position, card);
  const { player, banker } = decisionsOf(corrected);
  // When Player's decision flips, the fifth card out of the shoe changes hands, so Banker's third card goes too.
  const bankerKeeps = banker?.draws && player?.draws === decisionsOf(hands).player?.draws;
  return {
    player: corrected.player.slice(0, player?.draws ? 3 : 2),
    banker: corrected.banker.slice(0, bankerKeeps ? 3 : 2),
  };
}

/** All that any bet needs to know about one finished hand. */
export interface HandSummary {
  total: number;
  cards: number;
  pairing: Pairing;
}

export type Showdown = Record<Side, HandSummary>;

export function showdownOf(hands: Hands): Showdown {
  const summarise = (hand: Card[]): HandSummary => ({
    total: handTotal(hand),
    cards: hand.length,
    pairing: pairingOf(hand),
  });
  return { player: summarise(hands.player), banker: summarise(hands.banker) };
}

export function winnerOf({ player, banker }: Showdown): Winner {
  if (player.total === banker.total) return "tie";
  return player.total > banker.total ? "player" : "banker";
}

export function holdsNatural(hand: HandSummary): boolean {
  return hand.cards === 2 && isNatural(hand.total);
}

export interface RoundResult {
  winner: Winner;
  playerTotal: number;
  bankerTotal: number;
  natural: boolean;
  playerPair: boolean;
  bankerPair: boolean;
}

export function resultOf(hands: Hands): RoundResult {
  const showdown = showdownOf(hands);
  const { player, banker } = showdown;
  return {
    winner: winnerOf(showdown),
    playerTotal: player.total,
    bankerTotal: banker.total,
    natural: holdsNatural(player) || holdsNatural(banker),
    playerPair: player.pairing !== "none",
    bankerPair: banker.pairing !== "none",
  };
}
