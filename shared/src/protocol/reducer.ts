import type { Frame, ShoeView, TableEvent, TableView } from "../contract/types.ts";
import { fullShoe, withoutCards, withShares } from "../rules/exchange.ts";
import { roadResultOf } from "../rules/roads.ts";
import { cardsInOrder, correctCard, decisionsOf, type Hands, nextPosition, placeCard } from "../rules/round.ts";
import { cardsBurned } from "../rules/shoe.ts";
import { NOBODY_SQUEEZES, squeezeAt } from "./squeeze.ts";
import { isHeatOn } from "./tournament.ts";
import { EMPTY_ROUND, newShoeView, type Phase } from "./view.ts";

const CHAT_KEPT = 30;
const MUTES_KEPT = 200;
const CORRECTIONS_KEPT = 100;
/** A physical shoe lasts until its dealer says otherwise, and a view must stay small all the same. */
const RESULTS_KEPT = 300;

export const PHASE_OF_POSITION = {
  P1: "dealing",
  B1: "dealing",
  P2: "dealing",
  B2: "dealing",
  P3: "playerThirdCard",
  B3: "bankerThirdCard",
} as const;

function stepped(view: TableView, phase: Phase, hands: Hands, steps: number): TableView {
  const next = nextPosition(hands);
  const due = next && PHASE_OF_POSITION[next] === phase ? next : null;
  return { ...view, phase, hands, due, decisions: decisionsOf(hands), step: view.step + steps };
}

function withShoe(view: TableView, change: Partial<ShoeView>): TableView {
  return { ...view, currentShoe: { ...view.currentShoe, ...change } };
}

function withNoSharesDue({ sharesDue: _sharesDue, ...view }: TableView): TableView {
  return view;
}

function withMute(view: TableView, player: string, muted: boolean): TableView {
  const others = view.muted.filter((id) => id !== player);
  if (!muted) return { ...view, muted: others };
  const chat = view.chat.filter((message) => message.from.id !== player);
  return { ...view, chat, muted: [...others, player].slice(-MUTES_KEPT) };
}

/** The one way that a view changes, on the server and in every client. */
export function applyEvent(view: TableView, event: TableEvent): TableView {
  switch (event.type) {
    case "roundStarted": {
      const { cardsGone, left } = view.currentShoe;
      const cards = cardsInOrder(view.hands);
      const lastVoid = view.lastVoid?.round === view.round ? view.lastVoid : null;
      const { correctable: _correctable, repaid: _repaid, exchange: _exchange, turn: _turn, ...lasting } = view;
      return withShoe(
        { ...lasting, ...EMPTY_ROUND, round: event.round, lastVoid, squeeze: view.squeeze && NOBODY_SQUEEZES },
        { cardsGone: cardsGone + cards.length, ...(left && { left: withoutCards(left, cards) }) },
      );
    }
    case "phaseChanged":
      return { ...stepped(withNoSharesDue(view), event.phase, view.hands, 1), deadline: event.deadline };
    case "cardsDealt": {
      const hands = event.cards.reduce((held, { position, card }) => placeCard(held, position, card), view.hands);
      return stepped(view, view.phase, hands, event.cards.length);
    }
    case "cardCorrected": {
      const hands = correctCard(view.hands, event.correction.position, event.correction.card);
      const corrections = [...view.corrections, event.correction].slice(-CORRECTIONS_KEPT);
      return { ...stepped(view, view.phase, hands, 1), corrections };
    }
    case "roundSettled": {
      const results = [...view.currentShoe.results, roadResultOf(event.result)].slice(-RESULTS_KEPT);
      const { result, payouts, correctable, shares = [] } = event;
      const opened = view.exchange && { exchange: withShares(view.exchange, shares) };
      return withShoe({ ...view, ...opened, result, payouts, ...(correctable && { correctable }) }, { results });
    }
    case "roundCorrected": {
      const { hands, result, payouts } = event;
      const corrections = [...view.corrections, ...event.corrections].slice(-CORRECTIONS_KEPT);
      const results = [...view.currentShoe.results.slice(0, -1), roadResultOf(result)];
      const repaid = (view.repaid ?? 0) + 1;
      return withShoe({ ...stepped(view, view.phase, hands, 1), corrections, result, payouts, repaid }, { results });
    }
    case "roundVoided":
      return { ...withNoSharesDue(view), lastVoid: { round: event.round, reason: event.reason } };
    case "shoeStarted":
      return { ...view, currentShoe: newShoeView(event.number) };
    case "shoeCommitted": {
      const { burnCard } = event;
      const left = withoutCards(fullShoe(view.decks), [burnCard]);
      return withShoe(view, { burnCard, left, cardsGone: cardsBurned(burnCard) });
    }
    case "lastRoundCalled":
      return withShoe(view, { lastRound: true });
    case "deadlineChanged":
    case "sharesAsked":
    case "sharesListed":
    case "silenceChanged":
    case "squeezeChanged":
    case "stakesChanged":
    case "seatingChanged":
    case "crowdChanged":
    case "modeChanged":
    case "pauseChanged":
    case "takeoverChanged":
    case "contestChanged":
    case "turnChanged":
    case "secrecyChanged":
    case "cameraChanged":
    case "pendingChanged": {
      const { type: _type, ...field } = event;
      return { ...view, ...field };
    }
    case "heatChanged": {
      // A round stands once its heat has ended, whichever comes to the table next.
      const { correctable: _correctable, ...settled } = view;
      return { ...(isHeatOn(view.heat) && isHeatOn(event.heat) ? view : settled), heat: event.heat };
    }
    case "settingsChanged":
      return { ...view, ...event.settings, squeeze: squeezeAt(event.settings) };
    case "chatPosted":
      return { ...view, chat: [...view.chat, event.message].slice(-CHAT_KEPT) };
    case "muteChanged":
      return event.player === null ? { ...view, chatMuted: event.muted } : withMute(view, event.player, event.muted);
    case "tableClosed":
      return { ...view, closed: true, pending: null, deadline: null, takeoverAt: null };
    case "shoeEnded":
    case "dealerKeyReplaced":
      return view;
    default:
      // One that a newer server has added. One of ours that has no case does not compile.
      event satisfies never;
      return view;
  }
}

/** The view after a frame: the same view for an old frame, and null after a gap, when the client must join again. */
export function applyFrame(view: TableView, frame: Frame): TableView | null {
  if (frame.seq <= view.seq) return view;
  if (frame.seq > view.seq + 1) return null;
  return { ...frame.events.reduce(applyEvent, view), seq: frame.seq };
}
