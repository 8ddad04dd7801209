import type { LobbyTable } from "./api.ts";

export const LOBBY_PAGE_SIZE = 24;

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
