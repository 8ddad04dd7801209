import {
  checkExchange,
  countLeft,
  digestOf,
  type Exchange,
  fullShoe,
  type Hands,
  POSITIONS,
  type RoundName,
  type Settlement,
  settleSlip,
  showdownOf,
  slipOf,
  slipText,
  type TableView,
  type Winner,
  withoutCards,
} from "@baccarat/shared";
import type { KnownShoe, Reveal, RoundFault } from "./share-notes.ts";

// What a device can hold a finished round against. None of it keeps anything.

export type PlayedRound = Hands & { winner: Winner | null; exchange?: Exchange | undefined };

export function checkCards(name: RoundName, played: PlayedRound, reveal: Reveal | undefined): RoundFault | null {
  const { exchange } = played;
  if (!exchange) return "noExchange";
  if (reveal && (reveal.isReopened || reveal.digest !== digestOf(name, exchange))) return "drawnAgain";
  return checkExchange(name, exchange, played);
}

export function checkPayment({ bets, terms }: Reveal, hands: Hands, settlement: Settlement): RoundFault | null {
  const { net, paid } = settleSlip(bets, terms, showdownOf(hands));
  const isRight = slipText(slipOf(settlement)) === slipText(bets) && settlement.net === net && settlement.paid === paid;
  return isRight ? null : "slipChanged";
}

/**
 * A page that joins is told the cards that are left. They must be those that it knew, less what the rounds that it
 * missed could have taken. The view has its result.
 */
export function checkCardsLeft(view: TableView, known: KnownShoe | undefined): RoundFault | null {
  const { number, burnCard, results, left } = view.currentShoe;
  if (known && known.round > view.round) return "drawnAgain";
  if (!left || !burnCard || view.exchange?.left !== left) return "wrongCardsLeft";
  const before =
    known?.number === number ? known : { results: 0, left: withoutCards(fullShoe(view.decks), [burnCard]) };
  const missed = results.length - 1 - before.results;
  const couldBeMissed = !known || missed < view.round - known.round;
  const isPartOfIt = [...left].every((count, place) => count <= (before.left[place] as string));
  const gone = countLeft(before.left) - countLeft(left);
  return couldBeMissed && isPartOfIt && gone <= missed * POSITIONS.length ? null : "wrongCardsLeft";
}
