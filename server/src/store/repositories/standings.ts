import type { Page } from "@baccarat/shared";
import { type Account, COUNTED, type Listed, type StandingsList, UNCOUNTED, UNLISTED } from "../accounts.ts";
import { subjectOf } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import type { Paging } from "../paging.ts";
import type { StoredGuest } from "../records.ts";
import type { Store } from "../store.ts";
import { readGuests } from "./guests.ts";

// Who is ranked is decided here. The store only keeps two lists, and a countdown that holds an account in the second.

/** A guest who can be ranked still is not while their wallet's `countdown` has rounds left to bet on. */
export function listFor({ player, removed, retired }: StoredGuest): Account["list"] {
  if (retired) return UNLISTED;
  return player && !removed ? COUNTED : UNCOUNTED;
}

/** Best net first, and among level guests the first to arrive. The unranked follow the ranked. */
export async function readStandings(
  store: Store,
  room: string,
  who: "ranked" | "everyone",
  { before = "", limit }: Paging<string>,
): Promise<Page<[StoredGuest, Account], string>> {
  const [from = "", after = ""] = Buffer.from(before, "base64url").toString().split("\t");
  const found: (Listed & { list: StandingsList })[] = [];
  for (const list of who === "ranked" ? ([COUNTED] as const) : ([COUNTED, UNCOUNTED] as const)) {
    if (list < Number(from) || found.length > limit) continue;
    const start = list === Number(from) ? after : "";
    const rows = await store.storage.standings(room, list, start, limit + 1 - found.length);
    found.push(...rows.map((row) => ({ ...row, list })));
  }
  const page = found.slice(0, limit);
  const ids = page.map(({ name }) => subjectOf(name, guestAccount) as string);
  const guests = await readGuests(store, room, ids);
  return {
    items: page.map(({ account }, index) => [guests[index] as StoredGuest, account]),
    next: found.length > limit ? Buffer.from(`${page.at(-1)?.list}\t${page.at(-1)?.key}`).toString("base64url") : null,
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
