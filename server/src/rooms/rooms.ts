import { randomInt } from "node:crypto";
import {
  CODE_CHARACTERS,
  CODE_LENGTH,
  isRoomId,
  type OpenedRoom,
  type OwnRoom,
  Refusal,
  type RoomSettings,
  type RoomSummary,
  tidyCode,
} from "@baccarat/shared";
import type { Allowance } from "../costs/allowance.ts";
import { hashSecret, idOf, newSecret, sameHash, secretOf } from "../secrets.ts";
import type { StoredPlayer, StoredRoom } from "../store/records.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import { readPlayer, rewritePlayer } from "../store/repositories/players.ts";
import {
  addRoom,
  changeRoom,
  readRoom,
  readRoomByCode,
  readRooms,
  wasClosed,
  writeInitialSettings,
} from "../store/repositories/rooms.ts";
import { logHostAction } from "../store/repositories/staff-log.ts";
import { type Store, StoreUnavailable } from "../store/store.ts";
import { requireFound } from "./refusals.ts";

const OWN_ROOMS_LISTED = 100;

export const summaryOf = ({ id, code, name }: RoomSummary): RoomSummary => ({ id, code, name });

function newCode(): string {
  return Array.from({ length: CODE_LENGTH }, () => CODE_CHARACTERS[randomInt(CODE_CHARACTERS.length)]).join("");
}

async function changeRoomsOf(store: Store, player: string, change: (rooms: string[]) => string[]): Promise<void> {
  await rewritePlayer(store, player, (stored) => ({ ...(stored as StoredPlayer), rooms: change(stored?.rooms ?? []) }));
}

/** Comes before a player gets a guest in a room or opens it, so that none of theirs is ever missed. */
export async function addToPlayersRooms(store: Store, player: string, room: string): Promise<void> {
  await changeRoomsOf(store, player, (rooms) => [...rooms.filter((each) => each !== room), room]);
}

/** With no `maker` it is the admin's. The same key opens one room, however often it is sent. */
export async function openRoom(
  store: Store,
  { name, ...settings }: Partial<RoomSettings> & { name: string },
  maker?: string,
  idempotencyKey = newSecret(),
): Promise<OpenedRoom> {
  const id = idOf(idempotencyKey, "room");
  const hostKey = secretOf(idempotencyKey, `host key of ${JSON.stringify([maker, name, settings])}`);
  const hostKeyHash = hashSecret(hostKey);
  const openedAt = Date.now();
  let room = await readRoom(store, id);
  while (!room) {
    if (await wasClosed(store, id)) throw new Refusal("id-reused", { kind: "closedRoom" });
    const made: StoredRoom = { id, code: newCode(), name, openedAt, hostKeyHash, ...(maker && { maker }) };
    await addRoom(store, made);
    room = await readRoom(store, id);
  }
  if (!sameHash(room.hostKeyHash ?? "", hostKeyHash)) throw new Refusal("id-reused", { kind: "room" });
  await writeInitialSettings(store, room, settings);
  if (maker) await addToPlayersRooms(store, maker, id);
  return { ...summaryOf(room), hostKey };
}

/** The old code finds nothing from then on. Links and printed cards hold the room's id, and go on working. */
export async function replaceCode(store: Store, id: string): Promise<string> {
  const { code } = requireFound(await changeRoom(store, id, () => ({ code: newCode() })), "room");
  await logHostAction(store, id, { action: "room:code", details: {} });
  return code as string;
}

export async function replaceWallKey(store: Store, id: string): Promise<StoredRoom> {
  const room = await changeRoom(store, id, ({ wallKeysReplaced = 0 }) => ({ wallKeysReplaced: wallKeysReplaced + 1 }));
  if (room) await logHostAction(store, id, { action: "room:wallKey", details: {} });
  return requireFound(room, "room");
}

export async function requireRoom(store: Store, id: string): Promise<StoredRoom> {
  return requireFound(await readRoom(store, id), "room");
}

/** By its id, or by its code as people type it. An id cannot be guessed, so it works however many codes were wrong. */
export async function requireTypedRoom(
  store: Store,
  typed: string,
  guesses: Allowance,
  address: string,
): Promise<StoredRoom> {
  if (isRoomId(typed)) return requireRoom(store, typed);
  const room = await readRoomByCode(store, tidyCode(typed));
  // After the read, so that guesses sent all at once are counted too.
  await (room ? guesses.check(address) : guesses.spend(address));
  return requireFound(room, "room");
}

/** A room whose shard is down cannot say, and must not take the player's other rooms with it. */
function mayBeGuest(store: Store, room: string, player: string): Promise<boolean> {
  return readGuestOf(store, room, player).then(
    (guest) => !!guest && !guest.removed,
    (error: unknown) => error instanceof StoreUnavailable || Promise.reject(error),
  );
}

/** The latest first. Those that have been deleted are struck off the player's list. */
export async function readRoomsOf(store: Store, player: string): Promise<OwnRoom[]> {
  const ids = ((await readPlayer(store, player))?.rooms ?? []).slice(-OWN_ROOMS_LISTED).reverse();
  const rooms = await readRooms(store, ids);
  const gone = ids.filter((_, index) => !rooms[index]);
  if (gone.length > 0) await changeRoomsOf(store, player, (all) => all.filter((id) => !gone.includes(id)));
  const entryFor = async (room: StoredRoom): Promise<OwnRoom[]> => {
    const isHost = room.maker === player;
    return isHost || (await mayBeGuest(store, room.id, player)) ? [{ ...summaryOf(room), isHost }] : [];
  };
  return (await Promise.all(rooms.filter((room) => room !== null).map(entryFor))).flat();
}
