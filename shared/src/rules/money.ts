/** Amounts are integers in hundredths of a chip, so a 5% commission needs no rounding. */
export const CHIP = 100;

const WHOLE = new Intl.NumberFormat("en-US");
const FRACTIONAL = new Intl.NumberFormat("en-US", { minimumFractionDigits: 2 });

/** `123450` is "1,234.50"; whole chips have no decimals. */
export function formatChips(amount: number): string {
  return (amount % CHIP === 0 ? WHOLE : FRACTIONAL).format(amount / CHIP || 0);
}

const TYPED_CHIPS = /^(\d{1,12}|[1-9]\d{0,2}([, '’])\d{3}(?:\2\d{3}){0,2})(?:([.,])(\d{1,2}))?$/;

/**
 * Reads chips as people type them: "25", "1,000", "1 000", "12.50", "12,5".
 * Null for anything else, such as "1.000", which is one chip in some countries and a thousand in others.
 */
export function parseChips(text: string): number | null {
  const match = TYPED_CHIPS.exec(text.normalize("NFKC").trim());
  if (!match) return null;
  const [, whole = "", groupMark, decimalMark, fraction = ""] = match;
  if (groupMark && groupMark === decimalMark) return null;
  return Number(whole.replace(/\D/g, "")) * CHIP + Number(fraction.padEnd(2, "0"));
}

/** A fraction as a percentage: 0.010579 is "1.06%". */
export function formatPercent(fraction: number, decimals = 2): string {
  return `${(fraction * 100).toFixed(decimals)}%`;
}

/** A pay ratio in hundredths as a table prints it: 95 is "0.95:1". */
export function formatRatio(pays: number): string {
  return `${pays / 100}:1`;
}
