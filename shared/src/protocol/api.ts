import type { LobbyTable, TableView } from "../contract/types.ts";
import { shownPhase } from "./next.ts";

/** How many of a browser's players its cookie holds. */
export const PLAYERS_KEPT = 20;

export const LOBBY_FIELDS = {
  id: true,
  name: true,
  variant: true,
  mode: true,
  shoe: true,
  seats: true,
  decks: true,
  limits: true,
  listed: true,
  round: true,
  phase: true,
  deadline: true,
  crowd: true,
  paused: true,
  pending: true,
} as const;
const LOBBY_FIELD_NAMES = Object.keys(LOBBY_FIELDS) as (keyof typeof LOBBY_FIELDS)[];

export function lobbyTableOf(view: TableView): LobbyTable {
  const fields = Object.fromEntries(LOBBY_FIELD_NAMES.map((field) => [field, view[field]]));
  return { ...(fields as Omit<LobbyTable, "results">), phase: shownPhase(view), results: view.currentShoe.results };
}

/** The reducer keeps what it does not change, so nothing need be compared deeply. */
export function changesLobby(before: TableView, after: TableView): boolean {
  return (
    before.currentShoe.results !== after.currentShoe.results ||
    !before.sharesDue !== !after.sharesDue ||
    LOBBY_FIELD_NAMES.some((field) => before[field] !== after[field])
  );
}

/** Newest first. Pass `next` as `before` for the following page; it is null on the last. */
export interface Page<Item, Cursor = number> {
  items: Item[];
  next: Cursor | null;
}

/** A session ends at a pause this long, and at the start of a contest. */
export const SESSION_GAP_MS = 30 * 60_000;
export const MAX_SESSION_LINES = 500;
