import { isDeepStrictEqual } from "node:util";
import { type Person, type Profile, Refusal } from "@baccarat/shared";
import { MAIN } from "../ids.ts";
import { newId } from "../secrets.ts";
import type { Account } from "../store/accounts.ts";
import type { StoredGuest, StoredPlayer } from "../store/records.ts";
import { addGuest, readGuest, readGuestOf, rewriteGuest } from "../store/repositories/guests.ts";
import { readPlayer, rewritePlayer } from "../store/repositories/players.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";

// The steps between a player and a room are separate commits. Each is safe to repeat, and to stop after.

export function personOf({ id, name, bot }: Person): Person {
  return { id, name, ...(bot && { bot }) };
}

export type Figures = Omit<Account, "since" | "list">;

export function profileOf(guest: Person, { balance, staked, net, version }: Figures): Profile {
  return Object.assign(personOf(guest), { balance, balanceVersion: version, staked, net });
}

export async function readProfile(store: Store, room: string, guest: Person): Promise<Profile> {
  return profileOf(guest, await readWallet(store, room, guest.id));
}

/** For a player or a guest. The released error calls either a player. */
export function known<Found extends Person>(person: Found | null): Found {
  if (!person) throw new Refusal("not-found", { what: "player" });
  return person;
}

export async function findGuest(store: Store, room: string, id: string): Promise<StoredGuest> {
  return known(await readGuest(store, room, id));
}

export async function findGuestOf(store: Store, room: string, player: string): Promise<StoredGuest> {
  return known(await readGuestOf(store, room, player));
}

/** A player's guest in a room. The first entry makes it, with the room's starting balance. */
export async function enterRoom(store: Store, room: string, player: Person): Promise<StoredGuest> {
  const entered = await readGuestOf(store, room, player.id);
  if (entered) return entered;
  if (room !== MAIN) {
    await rewritePlayer(store, player.id, (stored) => ({
      ...(stored as StoredPlayer),
      rooms: [...new Set([...(stored?.rooms ?? []), room])],
    }));
  }
  const id = room === MAIN ? player.id : newId();
  const guest: StoredGuest = { ...personOf(player), id, player: player.id, joinedAt: Date.now(), rebuys: 0 };
  const outcome = await addGuest(store, room, guest, (await readSettings(store, room)).startingBalance);
  if (outcome === "short") throw new Refusal("too-many-chips");
  // The player may have been renamed or removed meanwhile.
  await syncGuests(store, player.id);
  return findGuestOf(store, room, player.id);
}

/** Gives a player's name, and their removal or return, to each of their guests. Returns those, with their rooms. */
export async function syncGuests(store: Store, id: string): Promise<[room: string, guest: StoredGuest][]> {
  for (;;) {
    const player = (await readPlayer(store, id)) as StoredPlayer;
    const synced = ({ removed: _removed, ...guest }: StoredGuest): StoredGuest => ({
      ...guest,
      name: player.name,
      ...(player.removed && { removed: true }),
    });
    const guests: [string, StoredGuest][] = [];
    for (const room of [MAIN, ...(player.rooms ?? [])]) {
      const guest = await readGuestOf(store, room, id);
      if (!guest) continue;
      guests.push([
        room,
        isDeepStrictEqual(guest, synced(guest)) ? guest : await rewriteGuest(store, room, guest.id, synced),
      ]);
    }
    // Otherwise this may have written over a newer change.
    if (isDeepStrictEqual(player, await readPlayer(store, id))) return guests;
  }
}
