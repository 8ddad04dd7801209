import { parseChips } from "@baccarat/shared";

/** A payout as a student writes one: "33.25", "$33,25", "+33.25", ".95" or "33 chips". Null if it is not clear. */
export function readPayout(typed: string): number | null {
  const figure = typed
    .normalize("NFKC")
    .replace("。", ".")
    .replace(/^[\s+\p{Sc}]+|\s*(chips?|[筹籌][码碼]|\p{Sc})?\s*$/giu, "")
    .replace(/^(?=[.,])/, "0")
    .replace(/[.,]$/, "");
  return parseChips(figure);
}
