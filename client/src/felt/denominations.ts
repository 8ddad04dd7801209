import { CHIP, type TableSettings } from "@baccarat/shared";

/** Each denomination in chips, with its colour. */
export const COLOURS: [chips: number, colour: string][] = [
  [1, "#6b7280"],
  [5, "#c62833"],
  [25, "#16834a"],
  [100, "#1d2027"],
  [500, "#6d35b0"],
  [1_000, "#c98a10"],
  [5_000, "#b4501c"],
  [25_000, "#137f8f"],
  [100_000, "#b82d78"],
  [1_000_000, "#2450b8"],
];

export const DENOMINATIONS: readonly number[] = COLOURS.map(([chips]) => chips * CHIP);

const CHIPS_IN_TRAY = 6;

/** The largest chip that is not above an amount. */
function chipWithin(amount: number): number {
  return DENOMINATIONS.findLast((chip) => chip <= amount) ?? CHIP;
}

/** A chip for the smallest side bet, then those from the main minimum up, then smaller ones if there is room. */
export function chipsFor({ offers, limits }: TableSettings): number[] {
  const usable = DENOMINATIONS.filter((chip) => offers.some(({ max }) => chip <= max));
  const smallest = chipWithin(Math.min(...offers.map(({ min }) => min)));
  const byNeed = [smallest, ...usable.filter((chip) => chip >= chipWithin(limits.min)), ...[...usable].reverse()];
  return [...new Set(byNeed)].slice(0, CHIPS_IN_TRAY).sort((a, b) => a - b);
}
