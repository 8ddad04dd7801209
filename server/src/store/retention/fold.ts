import { type Posting, versionOf } from "../accounts.ts";
import { CHECKPOINTS, creditsOf, docRow, FOLDED, historyOf, LEDGER, parseDoc, readDocs } from "../layout.ts";
import { entriesOf, guestAccount, guestsIn, heldBy, type LedgerLine, post, postReserve } from "../ledger.ts";
import { readSlice } from "../paging.ts";
import type { Checkpoint, Folded } from "../records.ts";
import type { Slice, Store } from "../store.ts";

/** Counted once for each line that they are in. This bounds how long a step holds the store. */
const GUESTS_A_STEP = 200;
const LINES_A_STEP = 100;

/** The oldest lines, or as much of them as makes a step, and where that leaves the ledger. */
function takeStep(lines: string[], from: Folded, cutoff: number): { taken: LedgerLine[]; to: Folded } {
  const taken: LedgerLine[] = [];
  let to = from;
  let guestsLeft = GUESTS_A_STEP;
  for (const text of lines) {
    const line = JSON.parse(text) as LedgerLine;
    if (line.at >= cutoff || guestsLeft <= 0) break;
    const [count, end] = [guestsIn(line).length, to.guests + guestsLeft];
    taken.push({
      ...line,
      entries: entriesOf(line, to.guests, end),
      reserved: end >= count ? (line.reserved ?? 0) : 0,
    });
    guestsLeft = end - count;
    to = end >= count ? { line: to.line + 1, guests: 0 } : { line: to.line, guests: end };
  }
  return { taken, to };
}

function postingsOf({ table, entries, reserved = 0 }: LedgerLine): Map<string, Posting> {
  const postings = new Map<string, Posting>();
  for (const entry of entries) post(postings, entry, table);
  postReserve(postings, reserved);
  return postings;
}

function addHeldStake(checkpoint: Checkpoint, table: string, round: number, amount: number): void {
  const holds = checkpoint.holds ?? [];
  const standing = holds.find((each) => each[0] === table && each[1] === round);
  const held = (standing?.[2] ?? 0) + amount;
  checkpoint.holds = holds.filter((each) => each !== standing).concat(held === 0 ? [] : [[table, round, held]]);
}

async function checkpointsAfter(store: Store, room: string, lines: LedgerLine[]): Promise<Map<string, Checkpoint>> {
  const postings = lines.map(postingsOf);
  const names = [...new Set(postings.flatMap((each) => [...each.keys()]))];
  const stored = await readDocs(store, room, CHECKPOINTS, names);
  const checkpoints = new Map(
    names.map((name, index): [string, Checkpoint] => [
      name,
      stored[index] ?? { at: 0, balance: 0, staked: 0, net: 0, version: 0 },
    ]),
  );
  for (const [index, { at, table = "", entries }] of lines.entries()) {
    for (const [name, by] of postings[index] ?? []) {
      const checkpoint = checkpoints.get(name) as Checkpoint;
      for (const field of ["balance", "staked", "net"] as const) checkpoint[field] += by[field];
      checkpoint.version++;
      checkpoint.at = at;
    }
    for (const entry of entries) {
      const [, guest, , round] = entry;
      if (round !== undefined)
        addHeldStake(checkpoints.get(guestAccount(guest)) as Checkpoint, table, round, heldBy(entry));
    }
  }
  return checkpoints;
}

/** Where each statement's logs start once they follow its guest's new checkpoint. */
async function statementStarts(
  { storage }: Store,
  room: string,
  lines: LedgerLine[],
  checkpoints: Map<string, Checkpoint>,
): Promise<[log: string, start: number][]> {
  // A statement's line has at least one of these entries behind it, so their count bounds what there is to read.
  const heads = new Map<string, { log: string; from: number; limit: number; version: number }>();
  for (const [kind, guest, , round] of lines.flatMap(({ entries }) => entries)) {
    if (kind === "stake" || kind === "clearNet") continue;
    const log = round === undefined ? creditsOf(guest) : historyOf(guest);
    const { version } = checkpoints.get(guestAccount(guest)) as Checkpoint;
    heads.set(log, { log, from: 0, limit: (heads.get(log)?.limit ?? 0) + 1, version });
  }
  const slices = await storage.slices(room, [...heads.values()]);
  return [...heads.values()].map(({ log, version }, index) => {
    const { first, lines: head } = slices[index] as Slice;
    return [log, first + head.filter((line) => versionOf(line) <= version).length];
  });
}

/**
 * Folds a few of the ledger's oldest lines into checkpoints, and drops them with the statement lines that they made.
 * It is one commit, so the room adds up before it and after it.
 */
export async function foldLedger(store: Store, room: string, cutoff: number): Promise<"more" | "done" | "held"> {
  const [stored = null] = await store.storage.get(room, [FOLDED]);
  const from = parseDoc<Folded>(stored) ?? { line: 0, guests: 0 };
  const limit = from.guests > 0 ? 1 : LINES_A_STEP;
  const { lines } = await readSlice(store, room, { log: LEDGER, from: from.line, limit });
  const { taken, to } = takeStep(lines, from, cutoff);
  if (taken.length === 0) return "done";
  const checkpoints = await checkpointsAfter(store, room, taken);
  const { outcome } = await store.storage.commit(room, {
    expect: [[...FOLDED, stored]],
    trim: [[LEDGER, to.line], ...(await statementStarts(store, room, taken, checkpoints))],
    put: [
      docRow(...FOLDED, to),
      ...[...checkpoints].map(([name, checkpoint]) => docRow(CHECKPOINTS, name, checkpoint)),
    ],
  });
  return outcome === "done" ? "more" : "held";
}
