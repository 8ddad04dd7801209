/**
 * Names and reasons of our own that stand where a person's words could. They are stored and sent in English, and each
 * reader's page translates them, so changing one would leave the stored copies untranslated.
 */
export const STOCK_TEXTS = {
  mini: "Mini Baccarat",
  classic: "Classic Baccarat",
  goldenFrog: "Golden Frog",
  dealer: "Dealer's Table",
  ez: "EZ Baccarat",
  noCommission: "No Commission",
  privateTable: "Private table",
  tableChanged: "The host changed the table",
  roomClosed: "The room was closed",
  heldUpContest: "It was holding up the contest",
  recordsLost: "The server lost its latest records",
  misdeal: "Misdeal",
  exposed: "A card was seen too early",
} as const;

export type StockKey = keyof typeof STOCK_TEXTS;

export const STOCK_KEYS = Object.keys(STOCK_TEXTS) as StockKey[];

export function stockKeyOf(text: string): StockKey | undefined {
  return STOCK_KEYS.find((key) => STOCK_TEXTS[key] === text);
}
