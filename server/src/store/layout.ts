import type { Ref, Store } from "./store.ts";

// Format 1: every collection, log and channel, with the shapes in records.ts. Users' data must keep opening,
// so a change here, or to a shared type that is stored, needs a migration and a new FORMAT_VERSION.

/** `adminKey`, and each field of `HouseSettings` that the host has set. */
export const HOUSE = "house";
/** Present while an import is unfinished, so that half a backup is never taken for a whole store. */
export const IMPORTING: Ref = [HOUSE, "importing"];
/** `StoredPlayer` by id. */
export const PLAYERS = "players";
/** The ids of grants already made. */
export const GRANTS = "grants";
/** The time of opening by table id, for tables that are not closed. */
export const OPEN_TABLES = "openTables";
/** By table id: its count of commits, `TableView`, `TableSecrets`, latest `Frame`, and the hash of its dealer key. */
export const VERSIONS = "versions";
export const VIEWS = "views";
export const HEADS = "heads";
export const FRAMES = "frames";
export const DEALER_KEYS = "dealerKeys";
/** `StoredSeat` by player. */
export const seatsOf = (table: string): string => `seats:${table}`;
/** `StoredSlip` by player, for the current round. */
export const slipsOf = (table: string): string => `slips:${table}`;
/** `Receipt` by `receiptKey`, for the current round and the one before. */
export const receiptsOf = (table: string, round: number): string => `receipts:${table}:${round}`;
/** `StoredShoe` by number. */
export const shoesOf = (table: string): string => `shoes:${table}`;

/** A `LedgerLine` for each commit that moved chips. */
export const LEDGER = "ledger";
/** `StaffEntry`. */
export const STAFF_LOG = "staff";
/** `StoredRound`; round n is line n − 1. */
export const roundsOf = (table: string): string => `rounds:${table}`;
/** `HistoryEntry`. */
export const historyOf = (player: string): string => `history:${player}`;

/** Carries `Frame`. */
export const tableChannel = (table: string): string => `table:${table}`;
/** Carries `YouUpdate`, or `PLAYER_REMOVED`. */
export const playerChannel = (player: string): string => `player:${player}`;
export const PLAYER_REMOVED = "removed";

const VERSION_DIGITS = 10;

/** The table's version comes first, so that a commit's receipts lie together and cost SQLite one page, not one each. */
export function receiptKey(version: number, sender: string, id: string): string {
  // As JSON, so that any id is plain, well-formed text.
  return `${String(version).padStart(VERSION_DIGITS, "0")} ${sender} ${JSON.stringify(id)}`;
}

export function parseReceiptKey(key: string): { sender: string; id: string } {
  const [, sender = "", ...id] = key.split(" ");
  return { sender, id: JSON.parse(id.join(" ")) as string };
}

export function parseDoc<Doc>(stored: string | null | undefined): Doc | null {
  return stored ? (JSON.parse(stored) as Doc) : null;
}

export async function readDoc<Doc>(store: Store, ...ref: Ref): Promise<Doc | null> {
  return parseDoc((await store.get(ref))[0]);
}

export async function readCollection<Doc>(store: Store, collection: string): Promise<Map<string, Doc>> {
  const stored = await store.all(collection);
  return new Map([...stored].map(([key, value]) => [key, JSON.parse(value) as Doc]));
}
