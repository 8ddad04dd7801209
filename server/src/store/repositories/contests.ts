import { type Contest, MAIN, type Page, type RaffleDraw } from "@baccarat/shared";
import { sortable } from "../accounts.ts";
import {
  CONTEST,
  CONTEST_REQUESTS,
  CONTESTS,
  DRAWS,
  placesOfSheet,
  readDoc,
  readDocs,
  rowsOfSheet,
  type Sheet,
} from "../layout.ts";
import { type Paging, sortedDocs } from "../paging.ts";
import type { SheetRow } from "../records.ts";
import type { Doc, Store } from "../store.ts";

export type { Sheet };

/** The latest. */
export async function readContest(store: Store, room: string): Promise<Contest | null> {
  return room === MAIN ? null : readDoc(store, room, ...CONTEST);
}

export function readContestStartedBy(store: Store, room: string, request: string): Promise<number | null> {
  return readDoc(store, room, CONTEST_REQUESTS, request);
}

export function readEndedContests(store: Store, room: string, numbers: number[]): Promise<(Contest | null)[]> {
  return readDocs(store, room, CONTESTS, numbers.map(String));
}

export async function readDraws(store: Store, room: string, contest: number): Promise<RaffleDraw[]> {
  return (await readDoc<RaffleDraw[]>(store, room, DRAWS, String(contest))) ?? [];
}

const rowsIn = (docs: Doc[]): SheetRow[] => docs.map(([, row]) => JSON.parse(row) as SheetRow);

/** The ranked guests of a sheet. A cursor from the live standings starts it from the top. */
export async function readSheetPage(
  { storage }: Store,
  room: string,
  sheet: Sheet,
  { before = "", limit }: Paging<string>,
): Promise<Page<SheetRow, string>> {
  const start = /^\d{1,9}$/.test(before) ? Number(before) : 0;
  const after = start > 0 ? sortable(start - 1) : "";
  const rows = rowsIn(await storage.range(room, rowsOfSheet(sheet), { after, limit: limit + 1 }));
  const ranked = rows.filter(({ rank }) => rank !== null);
  return { items: ranked.slice(0, limit), next: ranked.length > limit ? String(start + limit) : null };
}

export async function* wholeSheet(store: Store, room: string, sheet: Sheet): AsyncGenerator<SheetRow[]> {
  for await (const page of sortedDocs(store, room, rowsOfSheet(sheet))) yield rowsIn(page);
}

export function readSheetRow(store: Store, room: string, sheet: Sheet, guest: string): Promise<SheetRow | null> {
  return readDoc(store, room, placesOfSheet(sheet), guest);
}

export function readSheetRows(
  store: Store,
  room: string,
  sheet: Sheet,
  guests: string[],
): Promise<(SheetRow | null)[]> {
  return readDocs(store, room, placesOfSheet(sheet), guests);
}
