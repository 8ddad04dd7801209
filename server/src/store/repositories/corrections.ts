import { type HistoryEntry, settleSlip, showdownOf, slipOf } from "@baccarat/shared";
import { CORRECTED_ROUNDS, correctedRoundKey, readDocs } from "../layout.ts";
import type { StoredRound } from "../records.ts";
import type { Store } from "../store.ts";

// Logs are only added to, so a round that was paid again stays in them as it was first paid. These give it as it stands.

export function readCorrectedRounds(
  store: Store,
  room: string,
  rounds: { table: string; round: number }[],
): Promise<(StoredRound | null)[]> {
  const keys = rounds.map(({ table, round }) => correctedRoundKey(table, round));
  return readDocs(store, room, CORRECTED_ROUNDS, keys);
}

/** Each entry keeps the balance that followed its first payment. */
export async function withCorrections(store: Store, room: string, entries: HistoryEntry[]): Promise<HistoryEntry[]> {
  const corrected = await readCorrectedRounds(store, room, entries);
  return entries.map((entry, index) => {
    const record = corrected[index];
    if (!record) return entry;
    const { terms = [], ...round } = record;
    return { ...entry, ...round, settlement: settleSlip(slipOf(entry.settlement), terms, showdownOf(round)) };
  });
}
