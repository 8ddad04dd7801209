import {
  type GuestDetails,
  type HostedGuest,
  isRanked,
  type Page,
  plainOf,
  type Standing,
  tagOf,
} from "@baccarat/shared";
import type { Paging } from "../store/paging.ts";
import type { StoredGuest } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import { asShown } from "./contest/places.ts";
import { everyFrozenStanding, readFrozenPage, readFrozenStanding, withStakesHidden } from "./contest/secret-rounds.ts";
import { withExternalIds } from "./external-ids.ts";
import { everyShownGuest, requireShownGuest } from "./newcomers.ts";
import { everyStanding, readRank, readStandingsPage } from "./standings.ts";

// A room's guests as its host sees them: as they are now, except for a contest's secret rounds and bets.

async function asHostSees(store: Store, room: string, guests: HostedGuest[]): Promise<HostedGuest[]> {
  return withExternalIds(store, room, await withStakesHidden(store, room, guests), ({ id }) => id);
}

function readRanks(store: Store, room: string, guests: StoredGuest[]): Promise<HostedGuest[]> {
  return asShown(store, room, async (snapshot) => {
    const read = snapshot === "frozen" ? readFrozenStanding : readRank;
    const ranked: HostedGuest[] = [];
    for (const guest of guests) ranked.push(await read(store, room, guest));
    return asHostSees(store, room, ranked);
  });
}

export async function readHostedGuest(store: Store, room: string, id: string): Promise<GuestDetails> {
  const guest = await requireShownGuest(store, room, id);
  const [standing] = (await readRanks(store, room, [guest])) as [HostedGuest];
  return {
    ...standing,
    grants: guest.grants ?? [],
    ...(guest.card && { hasCard: true }),
  };
}

export async function readHostedGuests(
  store: Store,
  room: string,
  paging: Paging<string>,
): Promise<Page<HostedGuest, string>> {
  const { items, next } = await asShown(store, room, (snapshot) =>
    snapshot === "frozen" ? readFrozenPage(store, room, paging) : readStandingsPage(store, room, "everyone", paging),
  );
  return { items: await asHostSees(store, room, items), next };
}

/** The first guests to have arrived whose name or tag holds `text`. It looks at every guest, a few in each turn. */
export async function searchGuests(store: Store, room: string, text: string, limit: number): Promise<HostedGuest[]> {
  const sought = plainOf(text);
  const found = new Map<string, StoredGuest>();
  for await (const guests of everyShownGuest(store, room)) {
    for (const guest of guests) {
      if (!found.has(guest.id) && plainOf(`${guest.name} #${tagOf(guest.id)}`).includes(sought))
        found.set(guest.id, guest);
    }
    if (found.size >= limit) break;
  }
  const ranked = await readRanks(store, room, [...found.values()].slice(0, limit));
  return ranked.sort((a, b) => Number(isRanked(b)) - Number(isRanked(a)) || b.net - a.net);
}

/** For a download. Every figure is read before the first is given, so that none is from a secret round. */
export async function* everyHostedGuest(store: Store, room: string): AsyncGenerator<Standing[]> {
  const { first, rest } = await asShown(store, room, async (snapshot) => {
    const pages = snapshot === "frozen" ? everyFrozenStanding(store, room) : everyStanding(store, room, true);
    let page = await pages.next();
    while (!page.done && page.value.length === 0) page = await pages.next();
    return { first: page.done ? [] : page.value, rest: pages };
  });
  yield withStakesHidden(store, room, first);
  for await (const page of rest) yield withStakesHidden(store, room, page);
}
