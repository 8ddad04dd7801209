import { nextPosition, type Position, type TableView } from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";

export type StepName = keyof Texts["dealer"]["step"];

export function isCardPhase({ phase }: TableView): boolean {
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

export function canVoid(view: TableView): boolean {
  return view.phase === "betting" || takesCards(view);
}

/** What the dealer does next. */
export function nextStep(view: TableView): StepName {
  const isReal = view.shoe === "physical";
  if (view.phase === "shuffling") return isReal ? "shuffleReal" : "shuffle";
  if (view.phase === "betting") return isReal ? "betReal" : "bet";
  if (view.due) return "enter";
  if (awaitedCard(view)) return "draw";
  if (isCardPhase(view)) return isReal ? "confirm" : "pay";
  if (view.pending === "close") return "close";
  return view.currentShoe.lastRound ? "nextShoe" : "nextRound";
}
