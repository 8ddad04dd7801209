import { type Move, nextMove, type TableView } from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";

export type StepName = keyof Texts["dealer"]["step"];

const WORDS: Partial<Record<Move, [virtual: StepName, real: StepName]>> = {
  openBetting: ["shuffle", "shuffleReal"],
  closeBetting: ["bet", "betReal"],
  pay: ["pay", "confirm"],
};

/** The name of the table's next move, which for some moves depends on the kind of shoe. */
export function nextStep(view: TableView): StepName {
  const move = nextMove(view);
  return WORDS[move]?.[view.shoe === "virtual" ? 0 : 1] ?? (move as StepName);
}
