import { MAIN } from "../../ids.ts";
import { type Account, RANKED, UNRANKED } from "../accounts.ts";
import { ARRIVALS, arrivalKey, docRow, GUESTS, MEMBERS, readDoc, readDocs, rewriteDoc } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import { idsIn, sortedDocs } from "../paging.ts";
import type { StoredGuest } from "../records.ts";
import type { Commit, Ref, Store } from "../store.ts";
import { type GiftOutcome, give } from "./wallets.ts";

const IDS_A_READ = 200;

function listingOf({ id, joinedAt, removed }: StoredGuest): [string, Partial<Account>] {
  return [guestAccount(id), { since: joinedAt, list: removed ? UNRANKED : RANKED }];
}

/** All that makes a guest known to a room, but for chips. */
export function rowsOfGuest(guest: StoredGuest): Required<Pick<Commit, "put" | "setAccounts">> {
  const put = [docRow(GUESTS, guest.id, guest), docRow(ARRIVALS, arrivalKey(guest.joinedAt, guest.id), guest.id)];
  return { put, setAccounts: [listingOf(guest)] };
}

export function readGuest(store: Store, room: string, id: string): Promise<StoredGuest | null> {
  return readDoc(store, room, GUESTS, id);
}

export async function readGuestOf(store: Store, room: string, player: string): Promise<StoredGuest | null> {
  const id = room === MAIN ? player : await readDoc<string>(store, room, MEMBERS, player);
  return id ? readGuest(store, room, id) : null;
}

export async function readGuests(store: Store, room: string, ids: string[]): Promise<StoredGuest[]> {
  return (await readDocs(store, room, GUESTS, ids)) as StoredGuest[];
}

/** A conflict means that its player has a guest here already. */
export function addGuest(store: Store, room: string, guest: StoredGuest, welcome: number): Promise<GiftOutcome> {
  const { put, setAccounts } = rowsOfGuest(guest);
  const membership: Ref = [room === MAIN ? GUESTS : MEMBERS, guest.player];
  if (room !== MAIN) put.push(docRow(...membership, guest.id));
  const credit = { kind: "welcome", at: guest.joinedAt, amount: welcome } as const;
  return give(store, room, guest.id, credit, { expect: [[...membership, null]], put, setAccounts });
}

/** For a guest who exists. */
export function rewriteGuest(
  store: Store,
  room: string,
  id: string,
  change: (guest: StoredGuest) => StoredGuest,
): Promise<StoredGuest> {
  return rewriteDoc<StoredGuest>(
    store,
    room,
    [GUESTS, id],
    (guest) => change(guest as StoredGuest),
    (guest) => ({ setAccounts: [listingOf(guest)] }),
  );
}

/** In order of arrival, so that none is missed or met twice while the standings move. */
export async function* everyGuestId(store: Store, room: string): AsyncGenerator<string[]> {
  for await (const page of sortedDocs(store, room, ARRIVALS, { limit: IDS_A_READ })) yield idsIn(page);
}
