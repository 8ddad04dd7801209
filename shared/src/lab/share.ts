import { formatPercent } from "../rules/money.ts";

const LEAST_SHOWN = 0.0001;

/** A share of sessions, which is never rounded to none or to all. */
export function formatShare(share: number): string {
  if (share > 0 && share < LEAST_SHOWN) return `<${formatPercent(LEAST_SHOWN)}`;
  if (share < 1 && share > 1 - LEAST_SHOWN) return `>${formatPercent(1 - LEAST_SHOWN)}`;
  return formatPercent(share);
}
