import type { LobbyTable, Person, TableView } from "../contract/types.ts";
import { shownPhase } from "./next.ts";
import { personOf } from "./people.ts";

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

const PEOPLE_LISTED = 7;

const peopleOf = ({ seating }: TableView): Person[] => seating.slice(0, PEOPLE_LISTED).map(personOf);

export function lobbyTableOf(view: TableView): LobbyTable {
  const fields = Object.fromEntries(LOBBY_FIELD_NAMES.map((field) => [field, view[field]]));
  return {
    ...(fields as Omit<LobbyTable, "results" | "people">),
    phase: shownPhase(view),
    results: view.currentShoe.results,
    people: peopleOf(view),
  };
}

/** The reducer keeps what it does not change, so little need be compared deeply. */
export function changesLobby(before: TableView, after: TableView): boolean {
  return (
    before.currentShoe.results !== after.currentShoe.results ||
    !before.sharesDue !== !after.sharesDue ||
    LOBBY_FIELD_NAMES.some((field) => before[field] !== after[field]) ||
    (before.seating !== after.seating && JSON.stringify(peopleOf(before)) !== JSON.stringify(peopleOf(after)))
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
