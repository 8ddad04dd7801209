import { policyOf } from "@baccarat/shared";
import { ARRIVALS, CARDS_MADE, GUESTS, MEMBERS, readDoc, readDocs } from "../layout.ts";
import { sortedDocs } from "../paging.ts";
import type { StoredGuest } from "../records.ts";
import type { Store } from "../store.ts";

const IDS_A_READ = 200;

export function readGuest(store: Store, room: string, id: string): Promise<StoredGuest | null> {
  return readDoc(store, room, GUESTS, id);
}

export async function readGuestOf(store: Store, room: string, player: string): Promise<StoredGuest | null> {
  if (!policyOf(room).hasGuestIds) return readGuest(store, room, player);
  const id = await readDoc(store, room, MEMBERS, player);
  const guest = id ? await readGuest(store, room, id) : null;
  // It may have gone to another player between the two reads.
  return guest?.player === player ? guest : null;
}

export async function readGuests(store: Store, room: string, ids: string[]): Promise<StoredGuest[]> {
  return (await readDocs(store, room, GUESTS, ids)) as StoredGuest[];
}

/** In order of arrival, so that none is missed or met twice while the standings move. */
export function everyGuestId(store: Store, room: string): AsyncGenerator<string[]> {
  return sortedDocs(store, room, ARRIVALS, { limit: IDS_A_READ });
}

export async function* everyGuest(store: Store, room: string): AsyncGenerator<StoredGuest[]> {
  for await (const ids of everyGuestId(store, room)) yield readGuests(store, room, ids);
}

export async function hasMoreGuestsThan({ storage }: Store, room: string, count: number): Promise<boolean> {
  return (await storage.range(room, ARRIVALS, { skip: count, limit: 1 })).length > 0;
}

export async function readCardsMade(store: Store, room: string): Promise<number> {
  return (await readDoc(store, room, ...CARDS_MADE)) ?? 0;
}
