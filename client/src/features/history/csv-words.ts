import { BETS, STOCK_KEYS, STOCK_TEXTS } from "@baccarat/shared";
import { useText } from "../../i18n/text.ts";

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
const CREDITS = ["welcome", "rebuy", "grant", "takeBack", "reset", "correction", "forgiven", "broughtForward"] as const;

/** The words of a statement's file, in the reader's language, under the keys that its route takes. */
export function useCsvWords(): Record<string, string> {
  const t = useText("history");
  const game = useText("game");
  return Object.fromEntries([
    ...HEADINGS.map((key) => [key, t(`csv.${key}`)]),
    ...FIGURES.map((key) => [key, t(key)]),
    ...CREDITS.map((kind) => [`kind ${kind}`, t(kind)]),
    ...BETS.map((bet) => [bet, game(`bet.${bet}`)]),
    ...STOCK_KEYS.map((key) => [STOCK_TEXTS[key], game(`stock.${key}`)]),
    ["kind round", t("csv.played")],
    ["player cards", t("csv.cards", { side: "player" })],
    ["banker cards", t("csv.cards", { side: "banker" })],
    // The server fills these in for each correction.
    ["corrected", t("csv.corrected").replace(/\[(\w+)\]/g, "{{$1}}")],
  ]);
}
