import { RESULTS } from "../layout.ts";
import { inGroups, readSlice } from "../paging.ts";
import type { StoredResults } from "../records.ts";
import type { Commit, Slice, Store } from "../store.ts";
import type { TableChange } from "../table-state.ts";

/** A crowd's round takes several lines, so that no read of one is long. */
const GUESTS_A_LINE = 100;

type Moved = StoredResults["moved"][number];

/** The lines that a table's commit adds to its room's feed. A void round moves nothing, and adds none. */
export function resultLines(change: TableChange): NonNullable<Commit["append"]> {
  const { view, moment, rounds, correctedRounds, forfeits } = change;
  const lines: Commit["append"] = [];
  const add = (about: Omit<StoredResults, "at" | "table" | "moved">, all: Moved[]): void => {
    for (const moved of inGroups(all, GUESTS_A_LINE)) {
      const line: StoredResults = { at: moment.now, table: view.id, ...about, moved };
      lines.push([RESULTS, JSON.stringify(line)]);
    }
  };
  const paid = rounds.filter(({ record }) => record.winner);
  for (const { record, secretIn, settlements } of paid) {
    const moved = settlements.map(([guest, { staked, net }]): Moved => [guest, staked, net]);
    add({ round: record.round, ...(secretIn && { secretIn }) }, moved);
  }
  const forfeited = forfeits.map(([guest, amount]): Moved => [guest, 0, -amount]);
  add({ round: paid[0]?.record.round ?? view.round, kind: "forfeit" }, forfeited);
  for (const { record, secretIn, repayments } of correctedRounds) {
    const moved = repayments.map(({ guest, amount, forgiven }): Moved => [guest, 0, amount + forgiven]);
    add({ round: record.round, kind: "correction", ...(secretIn && { secretIn }) }, moved);
  }
  return lines;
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
