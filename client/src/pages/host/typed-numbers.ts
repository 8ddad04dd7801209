import { CHIP, parseChips } from "@baccarat/shared";

/** A whole number as people type it, nought included. */
export function parseCount(text: string): number | null {
  const amount = parseChips(text);
  return amount !== null && amount % CHIP === 0 ? amount / CHIP : null;
}

/** At least one chip, in hundredths. */
export function parseWholeChips(text: string): number | null {
  const amount = parseChips(text);
  return amount && amount % CHIP === 0 ? amount : null;
}

/** "8", "8:1", "8 to 1", "0.95" or "3:2", in hundredths. */
export function parseRatio(text: string): number | null {
  const [won = null, staked = CHIP, ...rest] = text
    .normalize("NFKC")
    .split(/:|\/|to/i)
    .map(parseChips);
  const ratio = won !== null && staked && rest.length === 0 ? (won * 100) / staked : null;
  return Number.isInteger(ratio) ? ratio : null;
}
