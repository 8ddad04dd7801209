import type { Place } from "@baccarat/shared";
import type { StoredSeat, StoredSlip } from "../store/records.ts";

/** A player's private state, whether for a join's answer or for an update. */
export function placeOf(
  { table, version, round }: Pick<Place, "table" | "version" | "round">,
  seat: StoredSeat | null | undefined,
  slip: StoredSlip | null | undefined,
): Place {
  return {
    table,
    version,
    seat: seat?.seat ?? null,
    round,
    bets: slip?.bets ?? {},
    rev: slip?.rev ?? 0,
    settlement: slip?.settlement ?? null,
  };
}
