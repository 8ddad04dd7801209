import { sortable } from "./accounts.ts";
import { type Commit, type Ref, SORTED, type Store } from "./store.ts";

// Format 3: every collection and log, with the shapes in records.ts. Users' data must keep opening, so a change here,
// or to a shared type that is stored, needs an upgrade and a new FORMAT_VERSION. Only store/ may import this.

/** In the server's partition, the entries below. In a room's, each field of `RoomSettings` that its host has set. */
export const SETTINGS = "settings";

// The server's partition.

/** Present while an import or an upgrade is unfinished, so that half a store is never taken for a whole one. */
export const IMPORTING: Ref = [SETTINGS, "importing"];
export const UPGRADING: Ref = [SETTINGS, "upgrading"];
/** The generated admin key, and when this store was filled from a backup. Neither is in a backup. */
export const ADMIN_KEY: Ref = [SETTINGS, "adminKey"];
export const IMPORTED_AT: Ref = [SETTINGS, "importedAt"];
/** `StoredPlayer` by id. */
export const PLAYERS = "players";
/** `StoredRoom` by id, for every room but `main`. */
export const ROOMS = "rooms";
/** Rooms' ids by their codes, and oldest first under `openingKey`. */
export const CODES = "codes";
export const ROOM_LIST = `${SORTED}rooms`;
/** When each room was closed, by id, so that a repeat of the request that opened it does not bring it back. */
export const CLOSED_ROOMS = "closedRooms";
/** The ids of rooms in which something must happen at a time, whether or not anybody is there. */
export const ROOMS_DUE = `${SORTED}roomsDue`;
export const dueKey = (at: number, room: string): string => `${sortable(at)} ${room}`;

// Each room's partition.

/** When it was last used, and how many tables and entry cards it has ever had. `main` keeps only the first. */
export const USED_AT: Ref = ["room", "usedAt"];
export const TABLES_OPENED: Ref = ["room", "tablesOpened"];
export const CARDS_MADE: Ref = ["room", "cardsMade"];
/** When its host was last there. Only a room that a guest opened keeps it. */
export const HOST_SEEN_AT: Ref = ["room", "hostSeenAt"];
/** `StoredLogo`, and a digest of it. */
export const LOGO: Ref = ["room", "logo"];
export const LOGO_DIGEST: Ref = ["room", "logoDigest"];
/** The latest `Contest`, which every table's commit expects. */
export const CONTEST: Ref = ["room", "contest"];
/** Each contest's number, by a digest of the request that began it. */
export const CONTEST_REQUESTS = "contestRequests";
/** By number: a `Contest` that has ended, and its list of `RaffleDraw`. */
export const CONTESTS = "contests";
export const DRAWS = "draws";
/** Standings that no longer move: a contest's results, or those `frozen` for its secret rounds. */
export type StandingsSnapshot = number | "frozen";
/** `SnapshotRow` by position, with the ranked first, and by guest. */
export const rowsOfSnapshot = (snapshot: StandingsSnapshot): string => `${SORTED}sheet:${snapshot}`;
export const placesOfSnapshot = (snapshot: StandingsSnapshot): string => `places:${snapshot}`;

/** `StoredGuest` by id. */
export const GUESTS = "guests";
/** A guest's id by their player's. `main` needs none, since there the two are the same. */
export const MEMBERS = "members";
/** Guests' ids, in an order that play does not change. */
export const ARRIVALS = `${SORTED}arrivals`;
export const arrivalKey = (joinedAt: number, guest: string): string => `${sortable(joinedAt)} ${guest}`;
/** Guests' ids, each under a digest of how their name looks and then itself. `main` keeps none. */
export const LOOKS = `${SORTED}looks`;
/** The ids of the open tables at which a guest has a seat or a slip, each under its `openingKey`. */
export const VISITS = `${SORTED}visits`;
export const visitKey = (guest: string, opening: string): string => `${guest} ${opening}`;
/** The amounts of grants already made. */
export const GRANTS = "grants";
export const grantKey = (guest: string, id: string): string => `${guest}:${JSON.stringify(id)}`;

/** `StoredViewer` by session, while it may have a picture from the media server. `main` keeps none. */
export const MEDIA_VIEWERS = `${SORTED}mediaViewers`;

/** The ids of the tables that are not closed, and of those among them that the lobby shows, oldest first. */
export const OPEN_TABLES = `${SORTED}openTables`;
export const LISTED_TABLES = `${SORTED}listedTables`;
export const openingKey = (openedAt: number, table: string): string => `${sortable(openedAt)} ${table}`;
/** By table id: its count of commits, `TableView`, `TableSecrets`, latest `Frame`, and the hash of its dealer key. */
export const VERSIONS = "versions";
export const VIEWS = "views";
export const SECRETS = "secrets";
export const FRAMES = "frames";
export const DEALER_KEYS = "dealerKeys";
/** `StoredSeat` by guest. */
export const seatsOf = (table: string): string => `seats:${table}`;
/** `StoredSlip` by guest, for the current round. */
export const slipsOf = (table: string): string => `slips:${table}`;
/** `Receipt` by `receiptKey`, for the current round and the one before. A slip's may be stamped. */
export const receiptsOf = (table: string, round: number): string => `receipts:${table}:${round}`;
/** `StoredShoe` by number. */
export const shoesOf = (table: string): string => `shoes:${table}`;
/** `StoredRound`, as it stands, for a round that was paid again. */
export const CORRECTED_ROUNDS = `${SORTED}correctedRounds`;
export const correctedRoundKey = (table: string, round: number): string => `${table} ${sortable(round)}`;
/** `EndedShoe`, oldest first, until it is pruned. */
export const ENDED_SHOES = `${SORTED}endedShoes`;
export const endingKey = (endedAt: number, table: string, shoe: number): string =>
  `${sortable(endedAt)} ${table} ${sortable(shoe)}`;

/** `Checkpoint` by account: all that the pruned part of the ledger came to. */
export const CHECKPOINTS = "checkpoints";
/** `Folded`: how much of the ledger that is. */
export const FOLDED: Ref = ["retention", "folded"];

/** A `LedgerLine` for each commit that moved chips. */
export const LEDGER = "ledger";
/** `StaffEntry`. */
export const STAFF_LOG = "staff";
/** `StoredRound`; round n is line n − 1. */
export const roundsOf = (table: string): string => `rounds:${table}`;
/** Stamped: a `Settlement`, and then the `PlayedRound`. */
export const historyOf = (guest: string): string => `history:${guest}`;
/** Stamped: a `Credit`. With the history, this is the guest's statement. */
export const creditsOf = (guest: string): string => `credits:${guest}`;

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

/** The table or guest that a collection or a log is of, if `nameOf` made its name. */
export function subjectOf(name: string, nameOf: (subject: string) => string): string | null {
  const prefix = nameOf("");
  return name.startsWith(prefix) ? name.slice(prefix.length) : null;
}

export function parseDoc<Doc>(stored: string | null | undefined): Doc | null {
  return stored ? (JSON.parse(stored) as Doc) : null;
}

/** A row of `Commit.put`. An undefined document deletes. */
export function docRow(collection: string, key: string, doc: unknown): NonNullable<Commit["put"]>[number] {
  return [collection, key, doc === undefined ? null : JSON.stringify(doc)];
}

/** A row of `Commit.expect`, for a document as it was read. */
export function unchanged(ref: Ref, doc: unknown): NonNullable<Commit["expect"]>[number] {
  return [...ref, doc === null ? null : JSON.stringify(doc)];
}

export async function readDoc<Doc>({ storage }: Store, partition: string, ...ref: Ref): Promise<Doc | null> {
  return parseDoc((await storage.get(partition, [ref]))[0]);
}

export async function readDocs<Doc>(
  { storage }: Store,
  partition: string,
  collection: string,
  keys: string[],
): Promise<(Doc | null)[]> {
  const refs = keys.map((key): Ref => [collection, key]);
  return (await storage.get(partition, refs)).map(parseDoc<Doc>);
}

export async function readCollection<Doc>(
  store: Store,
  partition: string,
  collection: string,
): Promise<Map<string, Doc>> {
  const stored = await store.storage.all(partition, collection);
  return new Map([...stored].map(([key, value]) => [key, JSON.parse(value) as Doc]));
}

/** Rewrites a document, starting again if someone else did so meanwhile. */
export async function rewriteDoc<Doc>(
  { storage }: Store,
  partition: string,
  ref: Ref,
  change: (doc: Doc | null) => Doc,
  also: (doc: Doc) => Commit = () => ({}),
): Promise<Doc> {
  for (;;) {
    const [stored = null] = await storage.get(partition, [ref]);
    const doc = change(parseDoc(stored));
    const commit: Commit = { ...also(doc), expect: [[...ref, stored]], put: [docRow(...ref, doc)] };
    if ((await storage.commit(partition, commit)).outcome === "done") return doc;
  }
}
