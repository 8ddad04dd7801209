import type { RoundRecord } from "../rules/record.ts";
import type { RoadResult } from "../rules/roads.ts";
import type { Settlement } from "../rules/settlement.ts";
import type { EdgeWarning, TableSpec } from "./settings.ts";
import type { Person, TableView } from "./view.ts";
import type { Balance } from "./you.ts";

// The bodies of the HTTP routes. docs/protocol.md lists the routes.

export interface Profile extends Person, Balance {
  /** Chips on tables, which are not in `balance`. */
  staked: number;
  /** Winnings less losses; rebuys and grants do not count. */
  net: number;
}

export interface Identity extends Profile {
  token: string;
}

/** A one-time code that signs a device in as a player. The page `/claim#<code>` redeems it. */
export interface PlayerLink {
  code: string;
  expiresAt: number;
}

/** How many of a browser's players its cookie holds. */
export const PLAYERS_KEPT = 20;

/** What a player has down at one table. */
export interface StakeAtTable {
  table: string;
  tableName: string;
  staked: number;
}

const LOBBY_FIELDS = [
  "id",
  "name",
  "variant",
  "mode",
  "shoe",
  "seats",
  "decks",
  "limits",
  "listed",
  "round",
  "phase",
  "deadline",
  "crowd",
  "paused",
  "pending",
] as const;

export interface LobbyTable extends Pick<TableView, (typeof LOBBY_FIELDS)[number]> {
  results: RoadResult[];
}

export function lobbyTableOf(view: TableView): LobbyTable {
  const fields = Object.fromEntries(LOBBY_FIELDS.map((field) => [field, view[field]]));
  return { ...(fields as Omit<LobbyTable, "results">), results: view.currentShoe.results };
}

/** The reducer keeps what it does not change, so nothing need be compared deeply. */
export function changesLobby(before: TableView, after: TableView): boolean {
  return (
    before.currentShoe.results !== after.currentShoe.results ||
    LOBBY_FIELDS.some((field) => before[field] !== after[field])
  );
}

export interface HostedTable extends LobbyTable {
  /** What the host last asked for, including a change that is still pending. */
  spec: TableSpec;
  /** Its round has stakes that are yet to be paid or returned. */
  hasStakes: boolean;
}

export interface OpenedTable {
  id: string;
  dealerKey: string;
  warnings: EdgeWarning[];
}

export interface ChangedTable {
  /** The change waits for the round to end. */
  pending: boolean;
  warnings: EdgeWarning[];
}

/** One round that a player had stakes on, with their balance after it. */
export interface HistoryEntry extends RoundRecord, Balance {
  table: string;
  tableName: string;
  shoe: number;
  settlement: Settlement;
}

/** Newest first. Pass `next` as `before` for the following page; it is null on the last. */
export interface Page<Item, Cursor = number> {
  items: Item[];
  next: Cursor | null;
}

export interface HistoryPage extends Page<HistoryEntry> {
  /** On the last page: rounds up to this `balanceVersion` have been dropped for their age. */
  prunedThrough?: number;
}

/** A change to a guest's chips. `total` is what they then had, stakes included. */
interface Change {
  at: number;
  amount: number;
  total: number;
}

export type CreditLine = Change & {
  kind: "welcome" | "rebuy" | "grant" | "takeBack" | "reset" | "forgiven" | "broughtForward";
};
export type RoundLine = Change & { kind: "round" } & Omit<HistoryEntry, keyof Balance>;
/** A round as it was paid again. `amount` is what that changed. */
export type CorrectionLine = Omit<RoundLine, "kind"> & { kind: "correction" };

export type StatementLine = CreditLine | RoundLine | CorrectionLine;

/** A session ends at a pause this long, and at the start of a contest. */
export const SESSION_GAP_MS = 30 * 60_000;
export const MAX_SESSION_LINES = 500;

/** `expected` is the net that the house edge gives those stakes on average. */
export type SessionRound = Change &
  Pick<RoundLine, "kind" | "table" | "round" | "winner"> &
  Pick<Settlement, "staked" | "commission"> & { expected: number };

/** A guest's latest run of play, oldest first. */
export interface PlaySession {
  lines: (CreditLine | SessionRound)[];
  /** It began before the first of `lines`. */
  isCutShort: boolean;
}

export interface Leader extends Person {
  net: number;
}

export interface Standing extends Profile {
  removed: boolean;
  /** Their entry card has not been used. */
  unclaimed?: true;
  /** How many more rounds they must bet on to be ranked. */
  roundsToRank?: number;
}

export interface Entrant extends Person {
  /** Another guest of the room has a name that looks the same, so this one is shown with its tag. */
  namesake?: true;
}

export interface RankedGuest extends Leader, Entrant {
  /** Level guests share one. Null for a guest who is not ranked. */
  rank: number | null;
  /** How many they have taken. */
  rebuys: number;
}

export interface Place {
  rank: number | null;
  /** How far behind the next better net they are. Null for a leader, and for one who is not ranked. */
  gap: number | null;
  /** For a leader, how far ahead of the next guest they are. */
  lead: number | null;
}

export interface RoomProfile extends Omit<Standing, "removed">, RankedGuest, Place {
  /** The draw that they won, from 1, until the next contest. */
  raffleDraw?: number;
}

/** One that can be taken back: made since the last reset, and among the guest's latest. */
export interface Grant {
  id: string;
  at: number;
  amount: number;
  /** Less than `amount` if the guest had lost some of it. */
  takenBack?: number;
}
export interface HostedGuest extends Standing, RankedGuest {
  /** The figures are from before a contest's secret rounds. */
  frozen?: true;
}

export interface HouseSettings {
  startingBalance: number;
  topUps: boolean;
}

export interface SiteInfo extends HouseSettings {
  /** The origin that other devices can reach, or null if the server listens on loopback only. */
  publicUrl: string | null;
  /** Who may open a room. */
  rooms: "anyone" | "admin";
}

export const STAFF_ACTIONS = [
  "dealer:advance",
  "dealer:card",
  "dealer:correct",
  "dealer:void",
  "dealer:pause",
  "dealer:extend",
  "dealer:mode",
  "dealer:endShoe",
  "dealer:freeSeat",
  "dealer:mute",
  "table:open",
  "table:change",
  "table:close",
  "table:replaceKey",
  "player:grant",
  "player:remove",
  "player:link",
  "house:change",
  "player:takeBack",
  "player:restore",
  "player:rename",
  "room:logo",
  "room:hostKey",
  "room:code",
  "room:wallKey",
  "room:cards",
  "room:reprint",
  "contest:start",
  "contest:end",
  "contest:draw",
  "contest:endTime",
  "room:handOver",
  "table:playOn",
] as const;

export interface StaffEntry {
  at: number;
  /** A guest acts only once the host has gone, and is the entry's `player`. */
  by: "host" | "dealer" | "guest";
  action: (typeof STAFF_ACTIONS)[number];
  table?: string;
  player?: string;
  /** What was sent with the action, less any secret. */
  details: Record<string, unknown>;
}

/** How other devices can find a node. */
export interface Reach {
  /** This machine's addresses, the likeliest first. Empty with `--public-url`. */
  choices: { name: string; url: string }[];
  /** Starts it again as it is, but open to the network. */
  command: string;
}
