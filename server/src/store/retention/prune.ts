import {
  CORRECTED_ROUNDS,
  correctedRoundKey,
  ENDED_SHOES,
  fixedSlipsOf,
  RESULTS,
  roundsOf,
  STAFF_LOG,
  shoesOf,
} from "../layout.ts";
import { readSlice } from "../paging.ts";
import type { EndedShoe } from "../records.ts";
import type { Commit, Store } from "../store.ts";
import { foldLedger } from "./fold.ts";

const SHOES_A_STEP = 10;
/** Any more go with the table's next shoe. */
const CORRECTIONS_A_SHOE = 100;
const LINES_A_STEP = { [STAFF_LOG]: 200, [RESULTS]: 100 };

type Step = Required<Pick<Commit, "put" | "trim" | "dropLogs">>;

async function addOldShoes(store: Store, room: string, cutoff: number, commit: Step): Promise<void> {
  for (const [key, stored] of await store.storage.range(room, ENDED_SHOES, { limit: SHOES_A_STEP })) {
    const { table, number, endedAt, lastRound } = JSON.parse(stored) as EndedShoe;
    // One shoe a table, since a crowd's slips are tens of megabytes a shoe.
    if (endedAt >= cutoff || commit.trim.some(([log]) => log === roundsOf(table))) return;
    commit.put.push([ENDED_SHOES, key, null], [shoesOf(table), String(number), null]);
    const corrected = await store.storage.range(room, CORRECTED_ROUNDS, {
      prefix: `${table} `,
      limit: CORRECTIONS_A_SHOE,
    });
    for (const [each] of corrected)
      if (each <= correctedRoundKey(table, lastRound)) commit.put.push([CORRECTED_ROUNDS, each, null]);
    commit.dropLogs.push(fixedSlipsOf(table, number));
    commit.trim.push([roundsOf(table), lastRound]);
  }
}

/**
 * Drops a little of what a room recorded before `cutoff`, and says whether to go on. The ledger goes first, so that no
 * history is left without the rounds that it is audited by. Another node's step, or a snapshot, puts this one off.
 */
export async function pruneStep(store: Store, room: string, cutoff: number): Promise<boolean> {
  const folding = await foldLedger(store, room, cutoff);
  if (folding !== "done") return folding === "more";
  const commit: Step = { put: [], trim: [], dropLogs: [] };
  await addOldShoes(store, room, cutoff, commit);
  for (const [log, limit] of Object.entries(LINES_A_STEP)) {
    const { first, lines } = await readSlice(store, room, { log, from: 0, limit });
    const firstKept = lines.findIndex((line) => (JSON.parse(line) as { at: number }).at >= cutoff);
    const old = firstKept < 0 ? lines.length : firstKept;
    if (old > 0) commit.trim.push([log, first + old]);
  }
  return commit.trim.length > 0 && (await store.storage.commit(room, commit)).outcome === "done";
}
