import type { LobbyTable, Page, RankedGuest } from "./api.ts";
import type { ContestResult } from "./contest.ts";
import type { RoomDoor, RoomInfo } from "./rooms.ts";

export const LOBBY_PAGE_SIZE = 24;

/** How many places of the standings are pushed, and of an ended contest's results. */
export const STANDINGS_PUSHED = 20;
export const RESULTS_PUSHED = 50;

export interface LobbyWatch {
  /** A room's id. Without it, the tables of `main` are pushed and nothing else. */
  room?: string;
  page?: number;
  /** For staff and walls. */
  key?: string;
  /** Leaves out the tables and the standings. */
  brief?: boolean;
}

/** What is not pushed, and may be worth reading again: any place, the reader's own guest, or the host's lists. */
export type RoomTopic = "standings" | "own" | "host";

/** What has changed in a room, besides its tables. Each part comes whole. */
export interface RoomUpdate {
  info?: Omit<RoomInfo, "tables" | "isHost" | "serverTime">;
  /** Given in the first update, which has everything, and in each that starts afresh. */
  isHost?: boolean;
  /** How many tables it lists, for a watcher who is not sent them. */
  tableCount?: number;
  /** The first page. Not in `main`. */
  standings?: Page<RankedGuest, string>;
  /** Of the latest contest, once it has ended. */
  result?: ContestResult | null;
  changed?: RoomTopic[];
  /** With `standings` changed: a crowd should spread its reads over this long. */
  spreadMs?: number;
  /** In place of all else, for as long as the watcher is kept out. */
  door?: RoomDoor;
  /** The last update. */
  isClosed?: true;
}

export interface LobbyChange extends Partial<LobbyTable> {
  id: string;
  /** In place of `results`, when the road has only grown. */
  newResults?: LobbyTable["results"];
}

/** What has changed on a page of the lobby. */
export interface LobbyUpdate {
  /** From 1. */
  page: number;
  /** It has everything, as the first after each `lobby:watch` does. */
  isWhole?: true;
  /** The page's tables, and whether a page follows it. Sent when either changes. */
  order?: string[];
  hasMore?: boolean;
  /** The fields that have changed, and all of them for a table that is new to the page. */
  tables: LobbyChange[];
}

export interface LobbyPage {
  tables: LobbyTable[];
  hasMore: boolean;
}

export function applyLobbyUpdate(page: LobbyPage | null, update: LobbyUpdate): LobbyPage {
  const tables = new Map(page?.tables.map((table) => [table.id, table]));
  for (const { newResults = [], ...change } of update.tables) {
    const table = { ...tables.get(change.id), ...change } as LobbyTable;
    tables.set(change.id, { ...table, results: [...table.results, ...newResults] });
  }
  const order = update.order ?? [...tables.keys()];
  return { tables: order.map((id) => tables.get(id) as LobbyTable), hasMore: update.hasMore ?? page?.hasMore ?? false };
}
