import type { Contest, TableView } from "@baccarat/shared";
import type { StoredSeat, StoredSlip, TableSecrets } from "../store/records.ts";
import type { Receipts } from "./receipts.ts";

/** All that a table's owner holds in memory. It mirrors the store as of `version`. */
export interface TableState {
  version: number;
  view: TableView;
  secrets: TableSecrets;
  dealerKeyHash: string;
  seats: Map<string, StoredSeat>;
  slips: Map<string, StoredSlip>;
  receipts: Receipts;
  /** The round before's, so that a command whose own effect ended the round still gets its first answer. */
  earlierReceipts: Receipts;
  /** The room's, as it was last read. A commit lands only while it is still so. */
  contest: Contest | null;
}
