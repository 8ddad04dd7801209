import {
  cardAt,
  correctCard,
  endsContest,
  heldHand,
  needsNewShoe,
  POSITIONS,
  resultOf,
  STOCK_TEXTS,
  settingsOf,
  type TableView,
} from "@baccarat/shared";
import type { ChartEvent } from "./chart.ts";
import { countRound, enterRound, markSecrecy, showContest } from "./contest.ts";
import { payAgain } from "./correction.ts";
import type { Draft } from "./draft.ts";
import { askForShares, drawCards, listShares, waitAfresh, waitForShares } from "./exchange.ts";
import { countHeatRound, enterHeatRound, giveUpHeat, reviewHeat, takeForfeits, takeHeat } from "./heat.ts";
import { fitSeats } from "./seats.ts";
import { burn, callLastRound, dealDueCards, discardCards, prepareShoe, retireShoe, watchForCutCard } from "./shoe.ts";
import { closeRound, payoutsOf, publishStakes } from "./slips.ts";
import { chooseHolders, goneHolder, handOutCards, takeCardsBack, turnCard, turnRest } from "./squeeze.ts";
import { deadlineOf } from "./timing.ts";
import { beginTurns, cutClock, endTurns, passTurn, restoreClock } from "./turns.ts";

/** Null as a table opens. */
export type Cause = ChartEvent | null;

/** A close outranks a change of settings, and is never taken back. */
export function showPending(draft: Draft, isClosing = draft.view.pending === "close"): void {
  const { view, secrets } = draft.state;
  const pending = isClosing ? "close" : secrets.nextSpec && "settings";
  const newShoePending = !!secrets.nextSpec && needsNewShoe(view, secrets.nextSpec);
  if (pending !== view.pending || newShoePending !== !!view.newShoePending) {
    draft.emit({ type: "pendingChanged", pending, newShoePending });
  }
}

function setDeadline(draft: Draft, deadline: number | null): void {
  if (draft.view.deadline !== deadline) draft.emit({ type: "deadlineChanged", deadline });
}

const startClock = (draft: Draft): void =>
  setDeadline(draft, deadlineOf(draft.view, draft.view.phase, draft.moment.now));

function moveDeadlines(draft: Draft, byMs: number): void {
  const { deadline, takeoverAt, sharesDue } = draft.view;
  if (sharesDue) waitForShares(draft, sharesDue.until + byMs);
  if (deadline !== null) setDeadline(draft, deadline + byMs);
  if (takeoverAt !== null) draft.emit({ type: "takeoverChanged", takeoverAt: takeoverAt + byMs });
}

function setMode(draft: Draft, mode: TableView["mode"]): void {
  const { spec, nextSpec } = draft.state.secrets;
  draft.changeSecrets({ spec: { ...spec, mode }, nextSpec: nextSpec && { ...nextSpec, mode } });
  if (mode !== draft.view.mode) draft.emit({ type: "modeChanged", mode });
}

function setPaused(draft: Draft, paused: boolean): void {
  if (draft.view.paused !== paused) draft.emit({ type: "pauseChanged", paused });
}

function placeCard(draft: Draft, cause: Cause): void {
  if (cause?.type !== "CARD") return;
  const { position, card, reason } = cause;
  const { hands } = draft.view;
  const was = cardAt(hands, position);
  if (!was) draft.emit({ type: "cardsDealt", cards: [{ position, card }] });
  else if (was !== card) {
    const corrected = correctCard(hands, position, card);
    const dropped = POSITIONS.filter((each) => cardAt(hands, each) && !cardAt(corrected, each));
    draft.emit({ type: "cardCorrected", correction: { position, was, card, dropped, reason } });
  }
}

function payRound(draft: Draft): void {
  const { hands, shoe, contest } = draft.view;
  const paid = closeRound(draft);
  const isCorrectable = shoe === "physical" && !endsContest(draft.view);
  if (isCorrectable) draft.changeSecrets({ paid });
  const correctable = isCorrectable && { correctable: { contest: contest?.number ?? 0 } };
  const shares = paid.exchange?.shares.map(({ share }) => share);
  draft.emit({
    type: "roundSettled",
    result: resultOf(hands),
    payouts: payoutsOf(draft),
    ...correctable,
    ...(shares && { shares }),
  });
}

function returnStakes(draft: Draft, cause: Cause): void {
  const reason =
    cause?.type === "VOID"
      ? cause.reason
      : cause?.type === "WENT_BACK"
        ? STOCK_TEXTS.recordsLost
        : STOCK_TEXTS.tableChanged;
  closeRound(draft, reason);
  draft.emit({ type: "roundVoided", round: draft.view.round, reason });
}

function applyChange(draft: Draft): void {
  const { nextSpec } = draft.state.secrets;
  if (!nextSpec) return;
  draft.changeSecrets({ spec: nextSpec, nextSpec: null });
  draft.emit({ type: "settingsChanged", settings: settingsOf(nextSpec) });
  showPending(draft);
  fitSeats(draft);
}

/** The work behind each action that the chart names. None of it decides what happens next. */
export const WORK = {
  prepareShoe,
  burn,
  showContest,
  markSecrecy,
  lockBets: (draft) => {
    endTurns(draft);
    publishStakes(draft, false);
    enterRound(draft);
    enterHeatRound(draft);
    // The seating stops showing who is ready.
    if (draft.view.dealWhenReady || draft.view.heat) draft.seatsChanged = true;
  },
  takeHeat: (draft, cause) => cause?.type === "HEAT_CHANGED" && takeHeat(draft, cause.isNew),
  reviewHeat,
  takeForfeits,
  countHeatRound,
  giveUpHeat,
  beginTurns,
  passTurn,
  cutClock,
  restoreClock,
  askForShares,
  listShares,
  drawCards,
  waitAfresh,
  countRound,
  dealDueCards,
  chooseHolders,
  handOutCards,
  turnCard: (draft, cause) => cause?.type === "TURN" && turnCard(draft, cause.position),
  turnRest,
  takeHandedBack: (draft, cause) => cause?.type === "HAND_BACK" && takeCardsBack(draft, cause.guest),
  takeFromLateHolder: (draft) => takeCardsBack(draft, heldHand(draft.view)?.holder.id),
  takeFromGoneHolder: (draft) => takeCardsBack(draft, goneHolder(draft)),
  placeCard,
  payRound,
  payAgain: (draft, cause) => cause?.type === "CORRECT_PAYMENT" && payAgain(draft, cause.cards, cause.reason),
  returnStakes,
  clearTable: (draft) => {
    discardCards(draft);
    draft.startNextRound();
    if (draft.state.secrets.heatRound) draft.changeSecrets({ heatRound: undefined });
    if (draft.view.dealWhenReady || draft.view.heat) draft.seatsChanged = true;
  },
  watchForCutCard,
  callLastRound: (draft, cause) => callLastRound(draft, cause?.type === "END_SHOE" ? "dealer" : "host"),
  retireShoe: (draft) => retireShoe(draft, draft.view.round),
  retireShoeUnplayed: (draft) => retireShoe(draft, draft.view.round - 1),

  setMode: (draft, cause) => cause?.type === "MODE" && setMode(draft, cause.mode),
  setPause: (draft, cause) => cause?.type === "PAUSE" && setPaused(draft, cause.paused),
  endPause: (draft) => setPaused(draft, false),
  startClock,
  restartClock: (draft) => draft.view.deadline !== null && startClock(draft),
  stopClock: (draft) => setDeadline(draft, null),
  extendClock: (draft, cause) =>
    cause?.type === "EXTEND" && setDeadline(draft, (draft.view.deadline ?? 0) + cause.byMs),
  moveDeadlines: (draft, cause) => cause?.type === "CLOCK_STEPPED" && moveDeadlines(draft, cause.byMs),
  waitForDealer: (draft) =>
    draft.emit({ type: "takeoverChanged", takeoverAt: draft.moment.now + draft.view.timing.dealerAwayMs }),
  stopWaitingForDealer: (draft) => draft.emit({ type: "takeoverChanged", takeoverAt: null }),

  applyChange,
  announceClose: (draft) => showPending(draft, true),
  closeTable: (draft) => {
    for (const guest of [...draft.state.seats.keys()]) draft.setSeat(guest, undefined);
    draft.emit({ type: "tableClosed" });
  },
} satisfies Record<string, (draft: Draft, cause: Cause) => unknown>;

export type ChartActionName = keyof typeof WORK;
