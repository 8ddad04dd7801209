import "./chip.css";
import { CHIP, formatChips } from "@baccarat/shared";
import type { CSSProperties, ReactElement } from "react";

/** Each denomination in chips, with its colour. */
const COLOURS: [chips: number, colour: string][] = [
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

const TALLEST_STACK = 5;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** Short enough for the face of a chip: 1,250 is "1.25K". */
export function formatCompact(amount: number): string {
  return amount < 1_000 * CHIP ? formatChips(amount) : COMPACT.format(amount / CHIP);
}

export function chipColour(amount: number): string {
  return (COLOURS.findLast(([chips]) => chips * CHIP <= amount) ?? COLOURS[0])?.[1] ?? "";
}

/** The chips that a dealer would make an amount from, largest first, as far as a stack can show. */
function breakDown(amount: number): number[] {
  const chips: number[] = [];
  let left = amount;
  for (const value of DENOMINATIONS.toReversed()) {
    for (; left >= value && chips.length < TALLEST_STACK; left -= value) chips.push(value);
  }
  return chips;
}

function Disc({
  value,
  level = 0,
  label,
}: {
  value: number;
  level?: number;
  label?: string | undefined;
}): ReactElement {
  const style = { "--chip": chipColour(value), "--level": level, "--characters": label?.length } as CSSProperties;
  return (
    <span className="chip" style={style}>
      {label && <span>{label}</span>}
    </span>
  );
}

/** One chip, as wide as `--chip-size`. */
export function Chip({ amount }: { amount: number }): ReactElement {
  return <Disc value={amount} label={formatCompact(amount)} />;
}

/** A pile worth `amount`, with the sum on top unless it is `plain`. */
export function ChipStack({ amount, plain }: { amount: number; plain?: boolean }): ReactElement {
  const chips = breakDown(amount).map((value, level) => ({ value, level }));
  return (
    <span className="chip-stack">
      {chips.map(({ value, level }) => (
        <Disc
          key={level}
          value={value}
          level={level}
          label={!plain && level === chips.length - 1 ? formatCompact(amount) : undefined}
        />
      ))}
    </span>
  );
}
