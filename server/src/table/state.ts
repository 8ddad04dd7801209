import type { TableView } from "@baccarat/shared";
import {
  DEALER_KEYS,
  HEADS,
  type Head,
  parseDoc,
  readCollection,
  type StoredSeat,
  type StoredSlip,
  seatsOf,
  slipsOf,
  VERSIONS,
  VIEWS,
} from "../store/layout.ts";
import type { Store } from "../store/store.ts";
import { type Receipts, readReceipts } from "./receipts.ts";

/** All that a table's owner holds in memory. It mirrors the store as of `version`. */
export interface TableState {
  version: number;
  view: TableView;
  head: Head;
  dealerKeyHash: string;
  seats: Map<string, StoredSeat>;
  slips: Map<string, StoredSlip>;
  receipts: Receipts;
  /** The round before's, so that a command whose own effect ended the round still gets its first answer. */
  earlierReceipts: Receipts;
}

/** Reads one round's worth, however old the table is. Call it only while holding the table's lease. */
export async function loadTable(store: Store, id: string): Promise<TableState> {
  const stored = await store.get([VERSIONS, id], [VIEWS, id], [HEADS, id], [DEALER_KEYS, id]);
  const view = parseDoc<TableView>(stored[1]);
  const head = parseDoc<Head>(stored[2]);
  const dealerKeyHash = parseDoc<string>(stored[3]);
  if (!view || !head || !dealerKeyHash) throw new Error(`Table ${id} is listed but not stored whole`);
  const [seats, slips, receipts, earlierReceipts] = await Promise.all([
    readCollection<StoredSeat>(store, seatsOf(id)),
    readCollection<StoredSlip>(store, slipsOf(id)),
    readReceipts(store, id, view.round),
    readReceipts(store, id, view.round - 1),
  ]);
  return { version: Number(stored[0]), view, head, dealerKeyHash, seats, slips, receipts, earlierReceipts };
}
