/** Amounts are integers in hundredths of a chip, so a 5% commission needs no rounding. */
export const CHIP = 100;

interface NumberStyle {
  whole: Intl.NumberFormat;
  fractional: Intl.NumberFormat;
  groupMark: string;
  decimalMark: string;
}

function styleOf(locale: string): NumberStyle {
  // The cards and the texts have Western digits in every region.
  const [whole, fractional] = [0, 2].map(
    (minimumFractionDigits) => new Intl.NumberFormat(locale, { minimumFractionDigits, numberingSystem: "latn" }),
  ) as [Intl.NumberFormat, Intl.NumberFormat];
  const [groupMark = "", decimalMark = "."] = fractional.format(10_000).match(/\D/g) ?? [];
  return { whole, fractional, groupMark, decimalMark };
}

let style = styleOf("en-US");

/** From now on numbers are written and read as in this locale. Only a page calls it, since it has one reader. */
export function setNumberLocale(locale: string): void {
  style = styleOf(locale);
}

/** Gives a number with a decimal point and no grouping, such as "1.25K", the reader's decimal mark. */
export function withDecimalMark(figure: string | number): string {
  return String(figure).replace(".", style.decimalMark);
}

/** A count or a measure: 12345.6 is "12,345.6". */
export function formatNumber(value: number): string {
  return style.whole.format(value);
}

/** `123450` is "1,234.50"; whole chips have no decimals. */
export function formatChips(amount: number): string {
  return (amount % CHIP === 0 ? style.whole : style.fractional).format(amount / CHIP || 0);
}

const TYPED_CHIPS = /^(\d[\d,. '’]{0,17}?)(?:([.,])(\d{1,2}))?$/;
const PLAIN_OR_IN_THREES = /^(?:\d{1,12}|[1-9]\d{0,2}([,. '’])\d{3}(?:\1\d{3}){0,2})$/;

/**
 * Reads chips as people type them: "25", "1,000", "1 000", "12.50", "12,5". Null for anything else.
 * "1,000" and "1.000" are one chip in some countries and a thousand in others, so each is read only where
 * the reader's own thousands are written so.
 */
export function parseChips(text: string): number | null {
  const [, whole = "", decimalMark, fraction = ""] = TYPED_CHIPS.exec(text.normalize("NFKC").trim()) ?? [];
  const chips = Number(whole.replace(/\D/g, ""));
  const [groupMark] = /\D/.exec(whole) ?? [];
  const isWellGrouped = PLAIN_OR_IN_THREES.test(whole) || (chips < 1e12 && whole === formatNumber(chips));
  const mayBeDecimal = groupMark === "." || (!decimalMark && /^\d+,\d+$/.test(whole));
  if (!isWellGrouped || (groupMark && groupMark === decimalMark)) return null;
  if (mayBeDecimal && groupMark !== style.groupMark) return null;
  return chips * CHIP + Number(fraction.padEnd(2, "0"));
}

/** A fraction as a percentage: 0.010579 is "1.06%". */
export function formatPercent(fraction: number, decimals = 2): string {
  return `${withDecimalMark((fraction * 100).toFixed(decimals))}%`;
}

/** A pay ratio in hundredths as a table prints it: 95 is "0.95:1". */
export function formatRatio(pays: number): string {
  return `${withDecimalMark(pays / 100)}:1`;
}
