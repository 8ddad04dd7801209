import "./countdown.css";
import type { ReactElement } from "preact/compat";
import { t } from "../i18n/text.ts";
import { type Clock, formatSeconds, useSecondsLeft } from "./use-seconds-left.ts";

export const HURRY_SECONDS = 5;

interface CountdownProps {
  deadline: number | null;
  /** The time that a full ring stands for. */
  totalMs: number;
  /** The table's connection. */
  clock: Clock;
}

/** A ring as wide as `--countdown-size`, or nothing where there is no deadline. */
export function Countdown({ deadline, totalMs, clock }: CountdownProps): ReactElement | null {
  const seconds = useSecondsLeft(deadline, clock);
  if (seconds === null) return null;
  // The ring glides for a second towards where it will be at the next tick.
  const left = Math.min(1, (Math.max(0, seconds - 1) * 1_000) / totalMs);
  return (
    <div
      className="countdown layers"
      role="timer"
      aria-label={t("common:secondsLeft", { count: seconds })}
      data-hurry={seconds <= HURRY_SECONDS}
    >
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx={20} cy={20} r={17.5} />
        <circle cx={20} cy={20} r={17.5} pathLength={1} strokeDashoffset={1 - left} />
      </svg>
      <span data-long={seconds > 99}>{seconds > 99 ? formatSeconds(seconds) : seconds}</span>
    </div>
  );
}
