import type { LobbyTable, LobbyUpdate } from "../contract/types.ts";

export const LOBBY_PAGE_SIZE = 24;

/** How many places of the standings are pushed, and of an ended contest's results. */
export const STANDINGS_PUSHED = 20;
export const RESULTS_PUSHED = 50;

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
