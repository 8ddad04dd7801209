import type { Contest, Page, RaffleDraw } from "@baccarat/shared";
import { sortable } from "../accounts.ts";
import {
  CONTEST,
  CONTEST_REQUESTS,
  CONTESTS,
  DRAWS,
  placesOfSnapshot,
  readCollection,
  readDoc,
  readDocs,
  rowsOfSnapshot,
  type StandingsSnapshot,
} from "../layout.ts";
import { type Paging, sortedDocs } from "../paging.ts";
import type { SnapshotRow } from "../records.ts";
import type { Store } from "../store.ts";

export type { StandingsSnapshot };

/** The latest. */
export function readContest(store: Store, room: string): Promise<Contest | null> {
  return readDoc(store, room, ...CONTEST);
}

export function readContestStartedBy(store: Store, room: string, request: string): Promise<number | null> {
  return readDoc(store, room, CONTEST_REQUESTS, request);
}

export function readEndedContests(store: Store, room: string, numbers: number[]): Promise<(Contest | null)[]> {
  return readDocs(store, room, CONTESTS, numbers.map(String));
}

export async function readDraws(store: Store, room: string, contest: number): Promise<RaffleDraw[]> {
  return (await readDoc(store, room, DRAWS, String(contest))) ?? [];
}

/** A snapshot's cursor is a position. One from the live standings starts it from the top. */
export const positionIn = (cursor = ""): number => (/^\d{1,9}$/.test(cursor) ? Number(cursor) : 0);

/** The ranked guests of a snapshot. */
export async function readSnapshotPage(
  store: Store,
  room: string,
  snapshot: StandingsSnapshot,
  { before, limit }: Paging<string>,
): Promise<Page<SnapshotRow, string>> {
  const start = positionIn(before);
  const after = start > 0 ? sortable(start - 1) : "";
  const rows = await readCollection(store, room, rowsOfSnapshot(snapshot), { after, limit: limit + 1 });
  const ranked = [...rows.values()].filter(({ rank }) => rank !== null);
  return { items: ranked.slice(0, limit), next: ranked.length > limit ? String(start + limit) : null };
}

export function wholeSnapshot(store: Store, room: string, snapshot: StandingsSnapshot): AsyncGenerator<SnapshotRow[]> {
  return sortedDocs(store, room, rowsOfSnapshot(snapshot));
}

export function readSnapshotRows(
  store: Store,
  room: string,
  snapshot: StandingsSnapshot,
  guests: string[],
): Promise<(SnapshotRow | null)[]> {
  return readDocs(store, room, placesOfSnapshot(snapshot), guests);
}
