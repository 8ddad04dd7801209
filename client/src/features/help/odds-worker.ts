import { exactOdds } from "@baccarat/shared";
import type { Game, OddsAnswer } from "./use-odds.ts";

// Enumerating every round takes a slow phone long enough to stall the cards, so it runs beside the page.
addEventListener("message", ({ data: game }: MessageEvent<string>) => {
  const { offers, decks } = JSON.parse(game) as Game;
  postMessage({ game, odds: exactOdds(offers, decks) } satisfies OddsAnswer);
});
