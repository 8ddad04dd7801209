import type { SeatAndSlip } from "@baccarat/shared";
import type { StoredSeat, StoredSlip } from "../store/records.ts";

/** A guest's private state, whether for a join's answer or for an update. */
export function seatAndSlipOf(
  { table, version, round }: Pick<SeatAndSlip, "table" | "version" | "round">,
  seat: StoredSeat | null | undefined,
  slip: StoredSlip | null | undefined,
): SeatAndSlip {
  return {
    table,
    version,
    seat: seat?.seat ?? null,
    round,
    bets: slip?.bets ?? {},
    rev: slip?.rev ?? 0,
    settlement: slip?.settlement ?? null,
    ...(slip?.ready && { ready: true }),
    ...(slip?.secret && { secret: true }),
  };
}
