import type { Contest, Heat, SeatAndSlip, Settlement, StaffEntry, TableEvent, TableView } from "@baccarat/shared";
import type { Journal } from "./ledger.ts";
import type {
  PlayedRound,
  Receipt,
  StoredRound,
  StoredSeat,
  StoredShoe,
  StoredSlip,
  StoredSlips,
  TableSecrets,
} from "./records.ts";

// What the store loads for a table's owner, and what it takes back to commit.

/** One round's receipts, by sender and then by command id. */
export type Receipts = Map<string, Map<string, Receipt>>;

export function receiptsFrom(receipts: Receipts, sender: string): Map<string, Receipt> {
  const own = receipts.get(sender) ?? new Map();
  receipts.set(sender, own);
  return own;
}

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
  /** The one that the contest has at this table. Whatever else changes it changes the contest too. */
  heat: Heat | null;
}

export interface KeptReceipt {
  round: number;
  sender: string;
  id: string;
  receipt: Receipt;
  /** For a slip: what the draft had moved its sender's balance by, once this command was done. */
  moved?: number;
}

export interface FinishedRound {
  record: StoredRound;
  played: PlayedRound;
  settlements: [guest: string, settlement: Settlement][];
  fixed?: StoredSlips;
  /** The contest until whose end it is secret. */
  secretIn?: number;
}

export interface CorrectedRound {
  record: StoredRound;
  played: PlayedRound;
  /** `amount` is what the guest's net changes by, and the house bears `forgiven` of that. */
  repayments: { guest: string; amount: number; forgiven: number; settlement: Settlement }[];
  secretIn?: number;
}

/** A table's draft, as far as storing it goes. */
export interface TableChange {
  before: TableState;
  state: TableState;
  view: TableView;
  moment: { now: number };
  events: TableEvent[];
  journal: Journal;
  changedSeats: Set<string>;
  changedSlips: Set<string>;
  receipts: KeptReceipt[];
  shoes: Map<number, StoredShoe>;
  rounds: FinishedRound[];
  correctedRounds: CorrectedRound[];
  forfeits: [guest: string, amount: number][];
  staffEntries: StaffEntry[];
  updates(): [guest: string, update: SeatAndSlip][];
}
