import { BETS, STOCK_KEYS, STOCK_TEXTS } from "@baccarat/shared";
import { t } from "../../i18n/text.ts";

const HEADINGS = [
  "time",
  "name",
  "kind",
  "amount",
  "table",
  "shoe",
  "round",
  "stakes",
  "winner",
  "note",
  "void",
] as const;
const FIGURES = ["total", "staked", "paid", "commission"] as const;
const CREDITS = [
  "welcome",
  "rebuy",
  "grant",
  "takeBack",
  "reset",
  "correction",
  "forgiven",
  "forfeit",
  "broughtForward",
] as const;

/** The words of a statement's file, in the reader's language, under the keys that its route takes. */
export function csvWords(): Record<string, string> {
  return Object.fromEntries([
    ...HEADINGS.map((key) => [key, t(`history:csv.${key}`)]),
    ...FIGURES.map((key) => [key, t(`history:${key}`)]),
    ...CREDITS.map((kind) => [`kind ${kind}`, t(`history:${kind}`)]),
    ...BETS.map((bet) => [bet, t(`game:bet.${bet}`)]),
    ...STOCK_KEYS.map((key) => [STOCK_TEXTS[key], t(`game:stock.${key}`)]),
    ["kind round", t("history:csv.played")],
    ["player cards", t("history:csv.cards", { side: "player" })],
    ["banker cards", t("history:csv.cards", { side: "banker" })],
    // The server fills these in for each correction.
    ["corrected", t("history:csv.corrected").replace(/\[(\w+)\]/g, "{{$1}}")],
  ]);
}
