import { exactOdds, type TableSettings } from "@baccarat/shared";

// Enumerating every round takes a slow phone long enough to stall the cards, so it runs beside the page.
addEventListener("message", ({ data }: MessageEvent<Pick<TableSettings, "offers" | "decks">>) => {
  postMessage(exactOdds(data.offers, data.decks));
});
