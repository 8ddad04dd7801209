import { useEffect, useReducer } from "preact/compat";

export interface Clock {
  serverNow(): number;
}

/** Whole seconds to a deadline by the server's clock, rounded up. The component renders again as each passes. */
export function useSecondsLeft(deadline: number | null, clock: Clock): number | null {
  const [, tick] = useReducer((ticks: number) => ticks + 1, 0);
  const leftMs = deadline === null ? null : Math.max(0, deadline - clock.serverNow());
  useEffect(() => {
    if (!leftMs) return;
    const timer = setTimeout(tick, (leftMs % 1_000) + 5);
    return () => clearTimeout(timer);
  });
  return leftMs === null ? null : Math.ceil(leftMs / 1_000);
}

export const THIS_DEVICE: Clock = { serverNow: () => Date.now() };

/** Such as 4:05 or 1:30:00. */
export function formatSeconds(seconds: number): string {
  const pad = (part: number): string => String(Math.floor(part)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3_600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
