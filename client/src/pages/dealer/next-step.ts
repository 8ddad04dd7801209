import { isBetweenHeats, type Move, nextMove, nextPosition, type TableView } from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";
import { type Draft, isChanged } from "./repayment.ts";

export type StepName = keyof Texts["dealer"]["step"];

const WORDS: Partial<Record<Move, [virtual: StepName, real: StepName]>> = {
  openBetting: ["shuffle", "shuffleReal"],
  closeBetting: ["bet", "betReal"],
  pay: ["pay", "confirm"],
};

/** The name of the table's next move, which for some moves depends on the kind of shoe. */
export function nextStep(view: TableView, draft: Draft | null): StepName {
  if (draft) return nextPosition(draft.hands) ? "enter" : isChanged(draft, view) ? "payAgain" : "keepPayment";
  const move = nextMove(view);
  // A round that was open when the tournament began is kept for this table's first heat.
  if (move === "closeBetting" && isBetweenHeats(view)) return "hold";
  return WORDS[move]?.[view.shoe === "virtual" ? 0 : 1] ?? (move as StepName);
}
