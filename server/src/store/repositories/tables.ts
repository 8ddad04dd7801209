import { roomOf, squeezeAt, type TableView, withDefaults } from "@baccarat/shared";
import { type Account, parseAccount } from "../accounts.ts";
import {
  DEALER_KEYS,
  FRAMES,
  fixedSlipsOf,
  LISTED_TABLES,
  OCCUPIED,
  OPEN_TABLES,
  parseDoc,
  readCollection,
  readDoc,
  readDocs,
  roundsOf,
  SECRETS,
  seatsOf,
  shoesOf,
  slipsOf,
  TABLES_OPENED,
  VERSIONS,
  VIEWS,
  VISITS,
  visitKey,
} from "../layout.ts";
import { escrowAccount } from "../ledger.ts";
import { allOf, pagesOf, readSlice, sortedDocs } from "../paging.ts";
import type { StoredRound, StoredSeat, StoredShoe, StoredSlip, StoredSlips, TableSecrets } from "../records.ts";
import { ACCOUNTS, type Contents, type Ref, type Store } from "../store.ts";
import { accountRef } from "./wallets.ts";

// Reads of tables. They go to the store, so they need no owner and never lag an acknowledgement.

const VIEWS_A_READ = 20;

/** A view that was stored before a setting existed gets that setting's default. */
export function parseView(json: string | null | undefined): TableView | null {
  const view = parseDoc<TableView>(json);
  if (!view) return null;
  const { squeeze, ...stored } = view;
  const settings = withDefaults(stored);
  return Object.assign(view, settings, { squeeze: squeeze === undefined ? squeezeAt(settings) : squeeze });
}

export async function readView(store: Store, table: string): Promise<TableView | null> {
  return (await readViews(store, roomOf(table), [table]))[0] ?? null;
}

/** For tables that exist. */
export async function readViews({ storage }: Store, room: string, tables: string[]): Promise<TableView[]> {
  const refs = tables.map((table): Ref => [VIEWS, table]);
  return (await storage.get(room, refs)).map(parseView) as TableView[];
}

/** What the host last asked of each table, and nothing else of its secrets. */
export async function readSpecs(store: Store, room: string, tables: string[]): Promise<TableSecrets["spec"][]> {
  const secrets = (await readDocs(store, room, SECRETS, tables)) as TableSecrets[];
  return secrets.map(({ spec, nextSpec }) => nextSpec ?? spec);
}

export function readVersion(store: Store, table: string): Promise<number | null> {
  return readDoc(store, roomOf(table), VERSIONS, table);
}

export function readDealerKeyHash(store: Store, table: string): Promise<string | null> {
  return readDoc(store, roomOf(table), DEALER_KEYS, table);
}

/** As JSON, ready to be sent again. */
export async function readLatestFrame({ storage }: Store, table: string): Promise<string | null> {
  return (await storage.get(roomOf(table), [[FRAMES, table]]))[0] ?? null;
}

/** In the lobby's order. */
export async function readListedIds(store: Store, room: string, skip: number, limit: number): Promise<string[]> {
  return [...(await readCollection(store, room, LISTED_TABLES, { skip, limit })).values()];
}

/** For a bounded room. */
export function readOpenTables(store: Store, room: string): Promise<string[]> {
  return allOf(sortedDocs(store, room, OPEN_TABLES));
}

/** With how many the room had ever opened before they were read, for a commit to expect. */
export async function readOpenings(store: Store, room: string): Promise<{ ids: string[]; everOpened: number }> {
  const everOpened = (await readDoc(store, room, ...TABLES_OPENED)) ?? 0;
  return { ids: await readOpenTables(store, room), everOpened };
}

/** What each table holds of its guests' stakes. */
export async function readEscrows({ storage }: Store, room: string, tables: string[]): Promise<number[]> {
  const refs = tables.map((id): Ref => [ACCOUNTS, escrowAccount(id)]);
  return (await storage.get(room, refs)).map((stored) => parseAccount(stored).balance);
}

/** Oldest first, a few at a time. */
export async function* everyOpenView(store: Store, room: string): AsyncGenerator<TableView[]> {
  for await (const ids of sortedDocs(store, room, OPEN_TABLES, { limit: VIEWS_A_READ })) {
    yield await readViews(store, room, ids);
  }
}

/** In the lobby's order, each once. A table that fills meanwhile moves behind the reader, and is found at the end. */
export async function* everyListedView(store: Store, room: string): AsyncGenerator<TableView[]> {
  const seen = new Set<string>();
  for (const prefix of ["", OCCUPIED]) {
    for await (const ids of sortedDocs(store, room, LISTED_TABLES, { prefix, limit: VIEWS_A_READ })) {
      const fresh = ids.filter((id) => !seen.has(id));
      for (const id of fresh) seen.add(id);
      if (fresh.length > 0) yield await readViews(store, room, fresh);
    }
  }
}

/** The open tables at which a guest has a seat or a slip. */
export function readVisits(store: Store, room: string, guest: string): Promise<string[]> {
  return allOf(sortedDocs(store, room, VISITS, { prefix: visitKey(guest, "") }));
}

interface GuestAtTable {
  view: TableView | null;
  version: number;
  seat: StoredSeat | null;
  slip: StoredSlip | null;
  wallet: Account;
}

/** As of one moment. */
export async function readGuestAt({ storage }: Store, table: string, guest: string): Promise<GuestAtTable> {
  const [view, version, seat, slip, account] = await storage.get(roomOf(table), [
    [VIEWS, table],
    [VERSIONS, table],
    [seatsOf(table), guest],
    [slipsOf(table), guest],
    accountRef(guest),
  ]);
  const wallet = parseAccount(account);
  return { view: parseView(view), version: Number(version), seat: parseDoc(seat), slip: parseDoc(slip), wallet };
}

export function readSeats(store: Store, table: string): Promise<Map<string, StoredSeat>> {
  return readCollection(store, roomOf(table), seatsOf(table));
}

export function readSlips(store: Store, table: string): Promise<Map<string, StoredSlip>> {
  return readCollection(store, roomOf(table), slipsOf(table));
}

export function readShoe(store: Store, table: string, number: string): Promise<StoredShoe | null> {
  return readDoc(store, roomOf(table), shoesOf(table), number);
}

/** Null if the first of them has been pruned. */
export async function readRounds(
  store: Store,
  table: string,
  first: number,
  limit: number,
): Promise<StoredRound[] | null> {
  const { start, lines } = await readSlice(store, roomOf(table), { log: roundsOf(table), from: first - 1, limit });
  return start === first - 1 ? lines.map((line) => JSON.parse(line) as StoredRound) : null;
}

/** In the order of the shoe's rounds that have an exchange. */
export async function* fixedSlipsIn(contents: Contents, { table, number }: StoredShoe): AsyncGenerator<StoredSlips> {
  for await (const [, { lines }] of pagesOf(contents, [fixedSlipsOf(table, number)])) {
    for (const line of lines) yield JSON.parse(line) as StoredSlips;
  }
}

/** Due times are in no backup, nor in format 1. So each table that might have something to do is loaded once. */
export async function wakeUnfinishedTables(store: Store, room: string): Promise<void> {
  for await (const views of everyOpenView(store, room)) {
    const ids = views.map(({ id }) => id);
    const escrows = await readEscrows(store, room, ids);
    const unfinished = views.filter(
      ({ crowd, deadline, takeoverAt, pending, sharesDue }, index) =>
        Object.values(crowd).some(Boolean) ||
        (sharesDue ?? deadline ?? takeoverAt ?? pending) !== null ||
        escrows[index],
    );
    await store.leases.wake(unfinished.map(({ id }) => id));
  }
}
