import type { Page } from "@baccarat/shared";
import { type Account, RANKED, UNRANKED } from "../accounts.ts";
import { subjectOf } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import type { Paging } from "../paging.ts";
import type { StoredGuest } from "../records.ts";
import type { Store } from "../store.ts";
import { readGuests } from "./guests.ts";

export interface GuestWithWallet {
  guest: StoredGuest;
  wallet: Account;
}

/** Best net first, and among level guests the first to arrive. */
export async function readStandings(
  store: Store,
  room: string,
  who: "ranked" | "everyone",
  { before = "", limit }: Paging<string>,
): Promise<Page<GuestWithWallet, string>> {
  const after = Buffer.from(before, "base64url").toString();
  const found = await store.storage.standings(room, who === "ranked" ? [RANKED] : [RANKED, UNRANKED], after, limit + 1);
  const page = found.slice(0, limit);
  const ids = page.map(({ name }) => subjectOf(name, guestAccount) as string);
  const guests = await readGuests(store, room, ids);
  return {
    items: page.map(({ account }, index) => ({ guest: guests[index] as StoredGuest, wallet: account })),
    next: found.length > limit ? Buffer.from(page.at(-1)?.key ?? "").toString("base64url") : null,
  };
}

/** The nearest better net of a ranked guest. */
export function readNetAhead({ storage }: Store, room: string, net: number): Promise<number | null> {
  return storage.netAbove(room, net);
}

/** How many ranked guests have a better net. */
export function countAhead({ storage }: Store, room: string, net: number): Promise<number> {
  return storage.countAbove(room, net);
}
