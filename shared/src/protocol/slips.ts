import type { Offer } from "../contract/types.ts";
import { isBet } from "../rules/bets.ts";
import { BET_NAMES } from "../rules/english.ts";
import { CHIP } from "../rules/money.ts";
import { type Refused, refuse } from "./errors.ts";

export interface Limits {
  min: number;
  max: number;
}

export const DEFAULT_LIMITS: Limits = { min: 5 * CHIP, max: 5_000 * CHIP };

/** Why a table would not take these stakes, or null if it would. */
export function checkSlip(stakes: Readonly<Record<string, number>>, offers: readonly Offer[]): Refused | null {
  for (const [name, stake] of Object.entries(stakes)) {
    const offer = offers.find(({ bet }) => bet === name);
    if (!offer) {
      const unknown = `"${name}", only ${offers.map(({ bet }) => bet).join(", ")}`;
      return refuse("bet-not-offered", isBet(name) ? { name: BET_NAMES[name], bet: name } : { name: unknown });
    }
    const { bet, min, max } = offer;
    // First, since 25 meant as chips would seem to be within the limits.
    if (stake % CHIP !== 0) return refuse("whole-chips", { bet });
    if (stake < min || stake > max) return refuse("outside-limits", { bet, min, max });
  }
  return null;
}
