import type { Contest, Frame, Heat, RaffleDraw, TableView } from "@baccarat/shared";
import { sortable } from "./accounts.ts";
import type {
  Checkpoint,
  EndedShoe,
  Folded,
  SnapshotRow,
  StoredGuest,
  StoredLogo,
  StoredPlayer,
  StoredRoom,
  StoredRound,
  StoredSeat,
  StoredShoe,
  StoredSlip,
  StoredViewer,
  TableSecrets,
} from "./records.ts";
import { type Collection, type Commit, type KeyRange, type Put, type Ref, SORTED, type Store } from "./store.ts";

// Format 3: every collection and log, with the shapes in records.ts. Users' data must keep opening, so a change here,
// or to a shared type that is stored, needs an upgrade and a new FORMAT_VERSION. Only store/ may import this.

/** In the server's partition, the entries below. In a room's, each field of `RoomSettings` that its host has set. */
export const SETTINGS = "settings";

// The server's partition.

/** Present while an import or an upgrade is unfinished, so that half a store is never taken for a whole one. */
export const IMPORTING: Ref = [SETTINGS, "importing"];
export const UPGRADING: Ref = [SETTINGS, "upgrading"];
/** The generated admin key, what signs members' tokens, and when this store was filled from a backup. None is in a backup. */
export const MEMBERS_KEY: Ref<string> = [SETTINGS, "membersKey"];
export const ADMIN_KEY: Ref<string> = [SETTINGS, "adminKey"];
export const IMPORTED_AT: Ref<number> = [SETTINGS, "importedAt"];
export const PLAYERS: Collection<StoredPlayer> = "players";
/** Every room but `main`. */
export const ROOMS: Collection<StoredRoom> = "rooms";
/** Rooms' ids by their codes, and oldest first under `openingKey`. */
export const CODES: Collection<string> = "codes";
export const ROOM_LIST: Collection<string> = `${SORTED}rooms`;
/** When each room was closed, by id, so that a repeat of the request that opened it does not bring it back. */
export const CLOSED_ROOMS: Collection<number> = "closedRooms";
/**
 * The ids of rooms in which something must happen at a time, whether or not anybody is there. In a cluster, each
 * shard's partition has its own, which no backup holds.
 */
export const ROOMS_DUE: Collection<string> = `${SORTED}roomsDue`;
export const dueKey = (at: number, room: string): string => `${sortable(at)} ${room}`;

// Each room's partition.

/** When it was last used, and how many tables and entry cards it has ever had. `main` keeps only the first. */
export const USED_AT: Ref<number> = ["room", "usedAt"];
export const TABLES_OPENED: Ref<number> = ["room", "tablesOpened"];
export const CARDS_MADE: Ref<number> = ["room", "cardsMade"];
/** When its host was last there. Only a room that a guest opened keeps it. */
export const HOST_SEEN_AT: Ref<number> = ["room", "hostSeenAt"];
export const LOGO: Ref<StoredLogo> = ["room", "logo"];
export const LOGO_DIGEST: Ref<string> = ["room", "logoDigest"];
/** The latest, which every table's commit expects. */
export const CONTEST: Ref<Contest> = ["room", "contest"];
/** Each contest's number, by a digest of the request that began it. */
export const CONTEST_REQUESTS: Collection<number> = "contestRequests";
/** By number: a contest that has ended, and its raffle's draws. */
export const CONTESTS: Collection<Contest> = "contests";
export const DRAWS: Collection<RaffleDraw[]> = "draws";
/** A tournament's, in order. While one has a table, that table's commits write it. */
export const heatsOf = (contest: number): Collection<Heat> => `${SORTED}heats:${contest}`;
export const stagePrefix = (stage: number): string => `${sortable(stage)} `;
export const heatKey = ({ stage, number }: Pick<Heat, "stage" | "number">): string =>
  stagePrefix(stage) + sortable(number);
/** By guest: the key of the last heat that they were drawn in, in the room's latest tournament. */
export const ENTRANTS: Collection<string> = "entrants";
/** Standings that no longer move: a contest's results, or those `frozen` for its secret rounds. */
export type StandingsSnapshot = number | "frozen";
/** By position, with the ranked first, and by guest. */
export const rowsOfSnapshot = (snapshot: StandingsSnapshot): Collection<SnapshotRow> => `${SORTED}sheet:${snapshot}`;
export const placesOfSnapshot = (snapshot: StandingsSnapshot): Collection<SnapshotRow> => `places:${snapshot}`;

export const GUESTS: Collection<StoredGuest> = "guests";
/** A guest's id by their player's. `main` needs none, since there the two are the same. */
export const MEMBERS: Collection<string> = "members";
/** Guests' ids, in an order that play does not change. */
export const ARRIVALS: Collection<string> = `${SORTED}arrivals`;
export const arrivalKey = (joinedAt: number, guest: string): string => `${sortable(joinedAt)} ${guest}`;
/** Guests' ids, each under a digest of how their name looks and then itself. `main` keeps none. */
export const LOOKS: Collection<string> = `${SORTED}looks`;
/** The ids of the open tables at which a guest has a seat or a slip, each under its `openingKey`. */
export const VISITS: Collection<string> = `${SORTED}visits`;
export const visitKey = (guest: string, opening: string): string => `${guest} ${opening}`;
/** The amounts of grants already made. */
export const GRANTS: Collection<number> = "grants";
export const grantKey = (guest: string, id: string): string => `${guest}:${JSON.stringify(id)}`;

/** By session, while it may have a picture from the media server. `main` keeps none. */
export const MEDIA_VIEWERS: Collection<StoredViewer> = `${SORTED}mediaViewers`;

/** The ids of the tables that are not closed, and of those among them that the lobby shows, oldest first. */
export const OPEN_TABLES: Collection<string> = `${SORTED}openTables`;
export const LISTED_TABLES: Collection<string> = `${SORTED}listedTables`;
export const openingKey = (openedAt: number, table: string): string => `${sortable(openedAt)} ${table}`;
/** In the list of a room that has no bound, this before its key puts a table with people ahead of the rest. */
export const OCCUPIED = "!";
/** By table id: its count of commits, view, secrets and latest frame, and the hash of its dealer key. */
export const VERSIONS: Collection<number> = "versions";
export const VIEWS: Collection<TableView> = "views";
export const SECRETS: Collection<TableSecrets> = "secrets";
export const FRAMES: Collection<Frame> = "frames";
export const DEALER_KEYS: Collection<string> = "dealerKeys";
/** By guest. The slips are the current round's. */
export const seatsOf = (table: string): Collection<StoredSeat> => `seats:${table}`;
export const slipsOf = (table: string): Collection<StoredSlip> => `slips:${table}`;
/** Lists of `StoredReceipt` by `receiptsKey`, for the current round and the one before, with a stamp for each slip. */
export const receiptsOf = (table: string, round: number): string => `receipts:${table}:${round}`;
/** By number. */
export const shoesOf = (table: string): Collection<StoredShoe> => `shoes:${table}`;
/** Each round that was paid again, as it stands. */
export const CORRECTED_ROUNDS: Collection<StoredRound> = `${SORTED}correctedRounds`;
export const correctedRoundKey = (table: string, round: number): string => `${table} ${sortable(round)}`;
/** Oldest first, until they are pruned. */
export const ENDED_SHOES: Collection<EndedShoe> = `${SORTED}endedShoes`;
export const endingKey = (endedAt: number, table: string, shoe: number): string =>
  `${sortable(endedAt)} ${table} ${sortable(shoe)}`;

/** By account: all that the pruned part of the ledger came to. */
export const CHECKPOINTS: Collection<Checkpoint> = "checkpoints";
/** How much of the ledger that is. */
export const FOLDED: Ref<Folded> = ["retention", "folded"];

/** A `LedgerLine` for each commit that moved chips. */
export const LEDGER = "ledger";
/** `StoredResults`, for each payment of a round. */
export const RESULTS = "results";
/** `StaffEntry`. */
export const STAFF_LOG = "staff";
/** `StoredRound`; round n is line n − 1. */
export const roundsOf = (table: string): string => `rounds:${table}`;
/** `StoredSlips`, for each round of a shoe that has an exchange. A log, since a crowd's must be read a little at a time. */
export const fixedSlipsOf = (table: string, shoe: number): string => `fixedSlips:${table}:${shoe}`;
/** Stamped: a `Settlement`, and then the `PlayedRound`. */
export const historyOf = (guest: string): string => `history:${guest}`;
/** Stamped: a `Credit`. With the history, this is the guest's statement. */
export const creditsOf = (guest: string): string => `credits:${guest}`;

const VERSION_DIGITS = 10;

/** The table's version comes first, so that a commit's receipts lie together and cost SQLite one page, not one each. */
export function receiptsKey(version: number, first: number): string {
  return `${String(version).padStart(VERSION_DIGITS, "0")}.${first}`;
}

/** Formats 1 and 2 had a document for each `Receipt`, and an upgraded table keeps those for two rounds. */
export function parseOldReceiptKey(key: string): { sender: string; id: string } | null {
  const [, sender, ...id] = key.split(" ");
  return sender === undefined ? null : { sender, id: JSON.parse(id.join(" ")) as string };
}

/** The table or guest that a collection or a log is of, if `nameOf` made its name. */
export function subjectOf(name: string, nameOf: (subject: string) => string): string | null {
  const prefix = nameOf("");
  return name.startsWith(prefix) ? name.slice(prefix.length) : null;
}

export function parseDoc<Doc>(stored: string | null | undefined): Doc | null {
  return stored ? (JSON.parse(stored) as Doc) : null;
}

/** An undefined document deletes. */
export function docRow<Doc>(collection: Collection<Doc>, key: string, doc: NoInfer<Doc> | undefined): Put {
  return [collection, key, doc === undefined ? null : JSON.stringify(doc)];
}

/** A row of `Commit.expect`, for a document as it was read. */
export function unchanged<Doc>(ref: Ref<Doc>, doc: NoInfer<Doc> | null): NonNullable<Commit["expect"]>[number] {
  return [...ref, doc === null ? null : JSON.stringify(doc)];
}

export async function readDoc<Doc>({ storage }: Store, partition: string, ...ref: Ref<Doc>): Promise<Doc | null> {
  return parseDoc((await storage.get(partition, [ref]))[0]);
}

export async function readDocs<Doc>(
  { storage }: Store,
  partition: string,
  collection: Collection<Doc>,
  keys: string[],
): Promise<(Doc | null)[]> {
  const refs = keys.map((key): Ref => [collection, key]);
  return (await storage.get(partition, refs)).map(parseDoc<Doc>);
}

/** All of a collection of bounded size, or a range of a sorted one. */
export async function readCollection<Doc>(
  { storage }: Store,
  partition: string,
  collection: Collection<Doc>,
  range?: KeyRange,
): Promise<Map<string, Doc>> {
  const stored = await (range ? storage.range(partition, collection, range) : storage.all(partition, collection));
  return new Map([...stored].map(([key, value]) => [key, JSON.parse(value) as Doc]));
}
