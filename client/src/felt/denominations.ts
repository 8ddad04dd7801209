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
/** Only the largest denomination can need more. */
const MOST_OF_A_KIND = 9;

/** The chips that a dealer would make an amount from, largest first. A part of a chip shows as the smallest. */
export function breakDown(amount: number): number[] {
  let left = amount;
  const chips = [...DENOMINATIONS].reverse().flatMap((value) => {
    const count = Math.floor(left / value);
    left -= count * value;
    return Array<number>(Math.min(count, MOST_OF_A_KIND)).fill(value);
  });
  return chips.length > 0 ? chips : [CHIP];
}

/** The largest chip that is not above an amount. */
function chipWithin(amount: number): number {
  return DENOMINATIONS.findLast((chip) => chip <= amount) ?? CHIP;
}

export type ChipNeeds = Pick<TableSettings, "offers"> & { limits: { min: number } };

/** A chip for the smallest side bet, then those from the main minimum up, then smaller ones if there is room. */
export function chipsFor({ offers, limits }: ChipNeeds): number[] {
  const usable = DENOMINATIONS.filter((chip) => offers.some(({ max }) => chip <= max));
  const smallest = chipWithin(Math.min(...offers.map(({ min }) => min)));
  const byNeed = [smallest, ...usable.filter((chip) => chip >= chipWithin(limits.min)), ...[...usable].reverse()];
  return [...new Set(byNeed)].slice(0, CHIPS_IN_TRAY).sort((a, b) => a - b);
}
