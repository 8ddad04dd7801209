import { type HostedGuest, isRanked, type Page, ranker, type Standing } from "@baccarat/shared";
import { pauseLongRead } from "../pacing.ts";
import { COUNTED, listOf } from "../store/accounts.ts";
import type { Paging } from "../store/paging.ts";
import type { StoredGuest } from "../store/records.ts";
import { everyGuestId, readGuests } from "../store/repositories/guests.ts";
import { countAhead, readStandings } from "../store/repositories/standings.ts";
import { readWallets } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";
import { type Figures, profileOf } from "./guests.ts";
import { readShownWallet } from "./newcomers.ts";

const GUESTS_A_TURN = 100;

export function standingOf(guest: StoredGuest, wallet: Figures): Standing {
  const standing: Standing = Object.assign(profileOf(guest, wallet), { removed: guest.removed === true });
  if (!guest.player) standing.unclaimed = true;
  if (wallet.countdown > 0) standing.roundsToRank = wallet.countdown;
  return standing;
}

export function withRebuys([guest, wallet]: [StoredGuest, Figures]): Omit<HostedGuest, "rank"> {
  return { ...standingOf(guest, wallet), rebuys: guest.rebuys };
}

/** Level guests may reach back before a page, so the store is asked where its first two nets stand. */
async function withRanks(store: Store, room: string, guests: [StoredGuest, Figures][]): Promise<HostedGuest[]> {
  const page = guests.map(withRebuys);
  const best = page.find(isRanked);
  const next = page.findIndex((guest) => isRanked(guest) && guest.net !== best?.net);
  const ranked = [];
  for (const part of next < 0 ? [page] : [page.slice(0, next), page.slice(next)]) {
    const first = part.find(isRanked);
    ranked.push(...part.map(ranker(first ? await countAhead(store, room, first.net) : 0)));
  }
  return ranked;
}

export async function readStandingsPage(
  store: Store,
  room: string,
  who: "ranked" | "everyone",
  paging: Paging<string>,
): Promise<Page<HostedGuest, string>> {
  const { items, next } = await readStandings(store, room, who, paging);
  return { items: await withRanks(store, room, items), next };
}

export async function readRank(store: Store, room: string, guest: StoredGuest): Promise<HostedGuest> {
  return (await withRanks(store, room, [[guest, await readShownWallet(store, room, guest.id)]]))[0] as HostedGuest;
}

/**
 * Every guest once, best net first, a few in each turn. Only ids and numbers are held meanwhile, since a hundred
 * thousand whole guests would have the garbage collector pause the tables.
 */
export async function* everyStanding(store: Store, room: string, isRankedFirst = false): AsyncGenerator<Standing[]> {
  const ids: string[] = [];
  const figures: number[] = [];
  const [ahead, behind] = [new Map<number, number[]>(), new Map<number, number[]>()];
  for await (const some of everyGuestId(store, room)) {
    for (const [index, wallet] of (await readWallets(store, room, some)).entries()) {
      const { balance, staked, net, version, countdown } = wallet;
      const rowsByNet = isRankedFirst && listOf(wallet) !== COUNTED ? behind : ahead;
      const row = ids.push(some[index] as string) - 1;
      figures.push(balance, staked, net, version, countdown);
      if (!rowsByNet.get(net)?.push(row)) rowsByNet.set(net, [row]);
    }
    // So that a download can begin, though its first guest is known only at the end.
    yield [];
  }
  const readRows = async (rows: number[]): Promise<Standing[]> => {
    const wanted = rows.map((row) => ids[row] as string);
    return (await readGuests(store, room, wanted)).map((guest, index) => {
      const start = 5 * (rows[index] as number);
      const [balance = 0, staked = 0, net = 0, version = 0, countdown = 0] = figures.slice(start, start + 5);
      return standingOf(guest, { balance, staked, net, version, countdown });
    });
  };
  const rows: number[] = [];
  for (const rowsByNet of [ahead, behind]) {
    // Bare numbers sort many times faster than the guests would.
    for (const net of Float64Array.from(rowsByNet.keys()).sort().reverse()) {
      for (const row of rowsByNet.get(net) ?? []) {
        if (rows.push(row) < GUESTS_A_TURN) continue;
        await pauseLongRead();
        yield readRows(rows.splice(0));
      }
    }
  }
  yield readRows(rows);
}
