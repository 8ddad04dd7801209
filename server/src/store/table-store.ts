import type { Frame, TableView } from "@baccarat/shared";
import type { Draft } from "../table/draft.ts";
import { type Receipts, receiptsFrom } from "../table/receipts.ts";
import type { TableState } from "../table/state.ts";
import {
  DEALER_KEYS,
  FRAMES,
  HEADS,
  historyOf,
  OPEN_TABLES,
  parseDoc,
  parseReceiptKey,
  playerChannel,
  readCollection,
  receiptKey,
  receiptsOf,
  roundsOf,
  STAFF_LOG,
  seatsOf,
  shoesOf,
  slipsOf,
  tableChannel,
  VERSIONS,
  VIEWS,
} from "./layout.ts";
import { playerAccount } from "./ledger.ts";
import type { Receipt, StoredSeat, StoredSlip, TableSecrets } from "./records.ts";
import type { Account, Commit, CommitResult, Lease, Store, Value } from "./store.ts";

// Between a table's state, which deciding works on, and the documents and logs that hold it.

async function readReceipts(store: Store, table: string, round: number): Promise<Receipts> {
  const receipts: Receipts = new Map();
  for (const [key, receipt] of await readCollection<Receipt>(store, receiptsOf(table, round))) {
    const { sender, id } = parseReceiptKey(key);
    receiptsFrom(receipts, sender).set(id, receipt);
  }
  return receipts;
}

/** Reads one round's worth, however old the table is. Call it only while holding the table's lease. */
export async function loadTable(store: Store, id: string): Promise<TableState> {
  const stored = await store.get([VERSIONS, id], [VIEWS, id], [HEADS, id], [DEALER_KEYS, id]);
  const view = parseDoc<TableView>(stored[1]);
  const secrets = parseDoc<TableSecrets>(stored[2]);
  const dealerKeyHash = parseDoc<string>(stored[3]);
  if (!view || !secrets || !dealerKeyHash) throw new Error(`Table ${id} is listed but not stored whole`);
  const [seats, slips, receipts, earlierReceipts] = await Promise.all([
    readCollection<StoredSeat>(store, seatsOf(id)),
    readCollection<StoredSlip>(store, slipsOf(id)),
    readReceipts(store, id, view.round),
    readReceipts(store, id, view.round - 1),
  ]);
  return { version: Number(stored[0]), view, secrets, dealerKeyHash, seats, slips, receipts, earlierReceipts };
}

const stamped = (json: string, player: string): Value => ({ json, stamp: playerAccount(player) });

function documentsOf(draft: Draft, frame: Frame | null): NonNullable<Commit["put"]> {
  const { before, state } = draft;
  const { id, round, closed } = state.view;
  const isNew = before.version === 0;
  const rows: Commit["put"] = [];
  const put = (collection: string, key: string, doc: unknown): unknown =>
    rows.push([collection, key, doc === undefined ? null : JSON.stringify(doc)]);
  put(VERSIONS, id, state.version);
  if (frame) put(VIEWS, id, state.view);
  if (frame) put(FRAMES, id, frame);
  if (state.secrets !== before.secrets) put(HEADS, id, state.secrets);
  if (isNew || state.dealerKeyHash !== before.dealerKeyHash) put(DEALER_KEYS, id, state.dealerKeyHash);
  if (isNew || closed) put(OPEN_TABLES, id, closed ? undefined : draft.moment.now);
  for (const [number, shoe] of draft.shoes) put(shoesOf(id), String(number), shoe);
  for (const player of draft.changedSeats) put(seatsOf(id), player, state.seats.get(player));
  for (const player of draft.changedSlips) put(slipsOf(id), player, state.slips.get(player));
  for (const kept of draft.receipts) {
    if (kept.round < round - 1) continue;
    const json = JSON.stringify(kept.receipt);
    const key = receiptKey(state.version, kept.sender, kept.id);
    rows.push([receiptsOf(id, kept.round), key, kept.moved === undefined ? json : stamped(json, kept.sender)]);
  }
  return rows;
}

function linesOf(draft: Draft): NonNullable<Commit["append"]> {
  const lines: Commit["append"] = draft.staffEntries.map((entry) => [STAFF_LOG, JSON.stringify(entry)]);
  for (const { record, entry, settlements } of draft.rounds) {
    // Encoded once, since it is the same for each of ten thousand bettors.
    const common = JSON.stringify(entry).slice(1);
    for (const [player, settlement] of settlements)
      lines.push([historyOf(player), stamped(`{"settlement":${JSON.stringify(settlement)},${common}`, player)]);
    lines.push([roundsOf(draft.view.id), JSON.stringify(record)]);
  }
  return lines;
}

/** Ends a draft. Its commit lands only on top of the version that it began from, so a table's id is used once. */
export function commitOf(draft: Draft): Commit {
  const { before, state, events, journal } = draft;
  const { id } = state.view;
  if (events.length > 0) state.view = { ...state.view, seq: state.view.seq + 1 };
  const frame = events.length > 0 ? { table: id, seq: state.view.seq, events } : null;
  for (const { receipt, sender, moved } of draft.receipts)
    if (moved !== undefined) receipt.movedLater = journal.moved(sender) - moved;
  const drop: string[] = [];
  for (let round = before.view.round; round < state.view.round; round++)
    drop.push(slipsOf(id), receiptsOf(id, round - 1));
  const publish: Commit["publish"] = frame ? [[tableChannel(id), JSON.stringify(frame)]] : [];
  for (const [player, place] of draft.places())
    publish.push([playerChannel(player), stamped(JSON.stringify(place), player)]);
  const expect: Commit["expect"] = [[VERSIONS, id, before.version === 0 ? null : String(before.version)]];
  return journal.addTo({ expect, drop, put: documentsOf(draft, frame), append: linesOf(draft), publish });
}

/** Stores a draft, and copies into its receipts the balances that only the store knew. */
export async function saveDraft(store: Store, draft: Draft, lease: Lease): Promise<CommitResult> {
  const result = await store.commit({ ...commitOf(draft), lease });
  if (result.outcome !== "done") return result;
  for (const { receipt, sender, moved } of draft.receipts) {
    if (moved === undefined) continue;
    const { balance, version } = result.accounts.get(playerAccount(sender)) as Account;
    receipt.balance = balance;
    receipt.balanceVersion = version;
  }
  return result;
}
