import { isDeepStrictEqual } from "node:util";
import {
  faceOf,
  MAIN,
  type Person,
  type Profile,
  personOf,
  policyOf,
  Refusal,
  startingBalanceOf,
} from "@baccarat/shared";
import { newId } from "../secrets.ts";
import type { Account } from "../store/accounts.ts";
import type { StoredGuest, StoredPlayer } from "../store/records.ts";
import { readContest } from "../store/repositories/contests.ts";
import { readGuest, readGuestOf } from "../store/repositories/guests.ts";
import { readPlayer } from "../store/repositories/players.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import type { Store } from "../store/store.ts";
import { commitWithRetry } from "./commit.ts";
import { requireFound } from "./refusals.ts";
import { addToPlayersRooms, requireRoom } from "./rooms.ts";

// The steps between a player and a room are separate commits. Each is safe to repeat, and to stop after.

/** A guest with an id of its own would otherwise get another face than its player's. */
function faceFor(player: Person, guest: string): Pick<Person, "face"> {
  return player.face || guest !== player.id ? { face: faceOf(player) } : {};
}

export function newGuest(player: Person, id: string, joinedAt: number): StoredGuest {
  return { ...personOf(player), ...faceFor(player, id), id, player: player.id, joinedAt, rebuys: 0 };
}

export const canPlay = ({ player, removed }: StoredGuest): boolean => !!player && !removed;

export type Figures = Omit<Account, "since" | "list">;

export function profileOf(guest: Person, { balance, staked, net, version }: Figures): Profile {
  return Object.assign(personOf(guest), { balance, balanceVersion: version, staked, net });
}

export async function requireGuest(store: Store, room: string, id: string): Promise<StoredGuest> {
  const guest = await readGuest(store, room, id);
  return requireFound(guest?.retired ? null : guest, "player");
}

/** For whatever would part a member's guest from their site. */
export function requireNoMember<Guest extends StoredGuest | null>(guest: Guest): Guest {
  if (guest?.externalId !== undefined) throw new Refusal("is-member");
  return guest;
}

export function requireNotBarred<Guest extends StoredGuest | null>(guest: Guest): Guest {
  if (guest?.barred) throw new Refusal("guest-removed");
  return guest;
}

export async function requireGuestOf(store: Store, room: string, player: string): Promise<StoredGuest> {
  return requireFound(requireNotBarred(await readGuestOf(store, room, player)), "player");
}

/** Throws unless one who has no guest in the room may come in. Its maker always may. */
export async function checkDoor(store: Store, room: string, player?: string): Promise<void> {
  const { door } = await readSettings(store, room);
  if (door === "open" || (player && (await requireRoom(store, room)).maker === player)) return;
  throw new Refusal(door === "locked" ? "room-locked" : door === "cards" ? "cards-only" : "members-only");
}

/** Adds a guest's first chips to a change, on the terms of any contest under way. */
export async function addFirstChips(
  store: Store,
  room: string,
  change: RoomChange,
  guest: string,
  roundsToRank = 0,
): Promise<RoomChange> {
  const [settings, contest] = await Promise.all([readSettings(store, room), readContest(store, room)]);
  return change
    .expectContest(contest)
    .credit(guest, "welcome", startingBalanceOf(settings, contest))
    .setRoundsToRank(guest, contest?.minRounds ?? roundsToRank)
    .markUsed();
}

/** Makes the player's guest, whatever the door. */
export async function addGuest(
  store: Store,
  room: string,
  player: Person,
  roundsToRank: number,
  marks: Pick<StoredGuest, "externalId"> = {},
): Promise<void> {
  const { hasGuestIds } = policyOf(room);
  if (hasGuestIds) await addToPlayersRooms(store, player.id, room);
  const id = hasGuestIds ? newId() : player.id;
  await commitWithRetry(store, async () => {
    if (await readGuestOf(store, room, player.id)) return null;
    const change = new RoomChange(room).setMember(player.id, null, id);
    return addFirstChips(
      store,
      room,
      change.setGuest(null, { ...newGuest(player, id, change.at), ...marks }),
      id,
      roundsToRank,
    );
  });
}

/** A player's guest in a room. The first entry makes it, with the room's starting balance. */
export async function enterRoom(store: Store, room: string, player: Person, roundsToRank = 0): Promise<StoredGuest> {
  const entered = requireNotBarred(await readGuestOf(store, room, player.id));
  if (entered && (entered.face || entered.id === player.id)) return entered;
  if (!entered) {
    await checkDoor(store, room, player.id);
    await addGuest(store, room, player, roundsToRank);
  }
  // The player may have been renamed or removed meanwhile. A guest from before there were faces gets theirs here.
  await syncGuests(store, player.id);
  return requireGuestOf(store, room, player.id);
}

export function syncedWith(player: StoredPlayer, { removed: _removed, ...guest }: StoredGuest): StoredGuest {
  const name = guest.card?.isNamed ? guest.name : player.name;
  return { ...guest, name, ...faceFor(player, guest.id), ...((player.removed || guest.barred) && { removed: true }) };
}

/** Gives a player's name and face, and their removal or return, to each of their guests. Returns those, with their rooms. */
export async function syncGuests(store: Store, id: string): Promise<[room: string, guest: StoredGuest][]> {
  for (;;) {
    const player = (await readPlayer(store, id)) as StoredPlayer;
    const guests = new Map<string, StoredGuest>();
    for (const room of [MAIN, ...(player.rooms ?? [])]) {
      await commitWithRetry(store, async () => {
        const guest = await readGuestOf(store, room, id);
        if (!guest) return null;
        const synced = syncedWith(player, guest);
        guests.set(room, synced);
        return isDeepStrictEqual(guest, synced) ? null : new RoomChange(room).setGuest(guest, synced);
      });
    }
    // Otherwise this may have written over a newer change.
    if (isDeepStrictEqual(player, await readPlayer(store, id))) return [...guests];
  }
}

/** A name from a card does not follow its player's, so its guest changes it in that room. */
export async function renameGuestOf(store: Store, room: string, player: string, name: string): Promise<void> {
  await commitWithRetry(store, async () => {
    const guest = await readGuestOf(store, room, player);
    return guest?.card?.isNamed && guest.name !== name
      ? new RoomChange(room).setGuest(guest, { ...guest, name })
      : null;
  });
}

/** The host removes a guest from one room, or lets them back. Their chips stay. */
export async function setBarred(store: Store, room: string, id: string, isBarred: boolean): Promise<StoredGuest> {
  await commitWithRetry(store, async () => {
    const guest = await requireGuest(store, room, id);
    if (!!guest.barred === isBarred) return null;
    const { barred: _barred, removed: _removed, link: _link, ...kept } = guest;
    const isGone = isBarred || (guest.player && (await readPlayer(store, guest.player))?.removed);
    return new RoomChange(room)
      .setGuest(guest, { ...kept, ...(isBarred && { barred: true }), ...(isGone && { removed: true }) })
      .log({ action: isBarred ? "player:remove" : "player:restore", player: id, details: {} });
  });
  return requireGuest(store, room, id);
}
