import type { TableView } from "../contract/types.ts";
import { nextPosition, type Position } from "../rules/round.ts";
import { checkContest, checkPlay, roundsLeft } from "./contest.ts";
import { heldHand } from "./squeeze.ts";

// What a view says of the table's next move. The server's chart and the dealer's console both ask here.

export function isCardPhase({ phase }: Pick<TableView, "phase">): boolean {
  return phase === "dealing" || phase === "playerThirdCard" || phase === "bankerThirdCard";
}

/** Whether real cards can be entered and corrected. */
export function takesCards(view: TableView): boolean {
  return view.shoe === "physical" && isCardPhase(view);
}

/** The card that the rules call for next, even if its phase has yet to begin. */
export function awaitedCard(view: TableView): Position | null {
  return isCardPhase(view) ? nextPosition(view.hands) : null;
}

/** The phase is also `betting` for the moment between the close and the cards, while shares are exchanged. */
export function isBettingOpen({ phase, sharesDue }: TableView): boolean {
  return phase === "betting" && !sharesDue;
}

/** To a screen, the deal begins as the bets close. */
export function shownPhase({ phase, sharesDue }: TableView): TableView["phase"] {
  return sharesDue ? "dealing" : phase;
}

/** Once a virtual round's shares are listed, a void would let the house choose its results. */
export function canVoid(view: TableView): boolean {
  return (view.phase === "betting" && !view.exchange) || takesCards(view);
}

/** Whether paying this round lets a contest start or end, after which the payment cannot be corrected. */
export function endsContest({ contest }: TableView): boolean {
  return !!contest && (checkContest(contest) !== null || roundsLeft(contest) === 1);
}

/** A paid round of real cards can be paid again until the next opens, unless a contest or a heat has started or ended since. */
export function canCorrectPayment(view: TableView): boolean {
  const { correctable, contest, phase, closed } = view;
  const isSameContest = correctable?.contest === (contest?.number ?? 0) && checkPlay(view) === null;
  return phase === "settlement" && !closed && isSameContest;
}

export type Move =
  | "openBetting"
  | "closeBetting"
  | "awaitShares"
  | "enter"
  | "turn"
  | "draw"
  | "pay"
  | "nextRound"
  | "nextShoe"
  | "close"
  | "hold";

/** What the dealer, or the clock, does next. */
export function nextMove(view: TableView): Move {
  const isHeld = checkPlay(view) !== null;
  if (view.phase === "shuffling") return isHeld ? "hold" : "openBetting";
  if (view.sharesDue) return "awaitShares";
  if (view.phase === "betting") return "closeBetting";
  if (view.due) return "enter";
  if (heldHand(view)) return "turn";
  if (awaitedCard(view)) return "draw";
  if (isCardPhase(view)) return "pay";
  if (view.pending === "close") return "close";
  if (isHeld) return "hold";
  return view.currentShoe.lastRound || view.newShoePending ? "nextShoe" : "nextRound";
}

export function takesBets(view: TableView): boolean {
  return isBettingOpen(view) && checkPlay(view) === null;
}

/** Whether a pause has taken hold, rather than waiting for the round to end. */
export function isHalted({ paused, phase, deadline, mode, sharesDue }: TableView): boolean {
  if (!paused || sharesDue) return false;
  // A void opens betting during a pause, but starts no clock.
  if (phase === "betting") return mode === "auto" && deadline === null;
  return phase === "settlement" || (phase === "shuffling" && deadline === null);
}
