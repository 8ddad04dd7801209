import { RESULTS } from "../layout.ts";
import { readSlice } from "../paging.ts";
import type { StoredResults } from "../records.ts";
import type { Commit, Slice, Store } from "../store.ts";
import type { TableChange } from "../table-state.ts";

/** The lines that a table's commit adds to its room's feed. A void round moves nothing, and adds none. */
export function resultLines({
  view,
  moment,
  rounds,
  correctedRounds,
  forfeits,
}: TableChange): NonNullable<Commit["append"]> {
  const at = { at: moment.now, table: view.id };
  const paid = rounds.filter(({ record }) => record.winner);
  const lines: StoredResults[] = [
    ...paid.map(({ record: { round }, secretIn, settlements }): StoredResults => {
      const moved = settlements.map(([guest, { staked, net }]): [string, number, number] => [guest, staked, net]);
      return { ...at, round, ...(secretIn && { secretIn }), moved };
    }),
    ...correctedRounds.map(({ record: { round }, secretIn, repayments }): StoredResults => {
      const moved = repayments.map(({ guest, amount, forgiven }): [string, number, number] => [
        guest,
        0,
        amount + forgiven,
      ]);
      return { ...at, round, kind: "correction", ...(secretIn && { secretIn }), moved };
    }),
    {
      ...at,
      round: paid[0]?.record.round ?? 0,
      kind: "forfeit",
      moved: forfeits.map(([guest, amount]) => [guest, 0, -amount]),
    },
  ];
  return lines.flatMap((line) => (line.moved.length > 0 ? [[RESULTS, JSON.stringify(line)]] : []));
}

export async function readResults(
  store: Store,
  room: string,
  from: number,
  limit: number,
): Promise<Omit<Slice, "lines"> & { lines: StoredResults[] }> {
  const slice = await readSlice(store, room, { log: RESULTS, from, limit });
  return { ...slice, lines: slice.lines.map((line) => JSON.parse(line) as StoredResults) };
}
