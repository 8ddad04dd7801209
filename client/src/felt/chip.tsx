import "./chip.css";
import { CHIP, formatChips, withDecimalMark } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { breakDown, COLOURS } from "./denominations.ts";

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** Short enough for the face of a chip: 1,250 is "1.25K". */
export function formatCompact(amount: number): string {
  return amount < 1_000 * CHIP ? formatChips(amount) : withDecimalMark(COMPACT.format(amount / CHIP));
}

function chipColour(amount: number): string {
  return (COLOURS.findLast(([chips]) => chips * CHIP <= amount) ?? COLOURS[0])?.[1] ?? "";
}

function Disc({ value, level, label }: { value: number; level: number; label: string | undefined }): ReactElement {
  const style = { "--chip": chipColour(value), "--level": level, "--characters": label?.length };
  return (
    <span className="chip disc" style={style} data-value={value / CHIP}>
      {label && <span className="centred">{label}</span>}
    </span>
  );
}

/** One chip, as wide as `--chip-size`. */
export function Chip({ amount }: { amount: number }): ReactElement {
  return <Disc value={amount} level={0} label={formatCompact(amount)} />;
}

/** A pile worth `amount`, with the sum on top unless it is `plain`. */
export function ChipStack({ amount, plain }: { amount: number; plain?: boolean }): ReactElement {
  const chips = breakDown(amount);
  const sum = plain ? undefined : formatChips(amount);
  return (
    <span className="chip-stack layers" style={{ "--count": chips.length }}>
      {chips.map((value, level) => (
        <Disc key={level} value={value} level={level} label={level === chips.length - 1 ? sum : undefined} />
      ))}
    </span>
  );
}
