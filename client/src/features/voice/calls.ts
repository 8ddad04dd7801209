import { checkPlay, type RoundResult, type Side } from "@baccarat/shared";
import type { Presented } from "../table/presenter.ts";

export type Call =
  | { name: "placeBets" | "noMoreBets" | "void" }
  | { name: "cardFor"; side: Side }
  | { name: "result"; result: RoundResult };

/** What a dealer says at this point of a round. It reads what is on screen, so it cannot run ahead of a card. */
export function callFor({ view, status }: Presented): Call | null {
  if (!view || view.closed || status !== "live") return null;
  if (view.result) return { name: "result", result: view.result };
  if (view.phase === "betting") {
    if (checkPlay(view)) return null;
    return { name: view.lastVoid ? "void" : "placeBets" };
  }
  if (view.phase === "dealing") return { name: "noMoreBets" };
  const side = view.phase === "playerThirdCard" ? "player" : view.phase === "bankerThirdCard" ? "banker" : null;
  return side && view.decisions[side]?.draws ? { name: "cardFor", side } : null;
}
