import {
  lobbyTableOf,
  type RoomDoor,
  type RoomInfo,
  type RoomTable,
  type RoomUpdate,
  type TableView,
} from "@baccarat/shared";
import type { Services } from "../services.ts";
import type { StoredRoom } from "../store/records.ts";
import { readLogoDigest, readSettings } from "../store/repositories/rooms.ts";
import { readListedIds, readViews } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { readShownContest } from "./contest/places.ts";
import { summaryOf } from "./rooms.ts";

/** More than any room has while the caps are on. `main` has its own lobby for the rest. */
export const TABLES_LISTED = 48;

async function readLogoAddress(store: Store, room: string): Promise<string | null> {
  const digest = await readLogoDigest(store, room);
  return digest && `/api/rooms/${room}/logo?v=${digest}`;
}

export async function readRoomDoor(store: Store, { id, name }: StoredRoom): Promise<RoomDoor> {
  const [{ door }, logo] = await Promise.all([readSettings(store, id), readLogoAddress(store, id)]);
  return { id, name, logo, door, keptOut: true };
}

export function roomTableOf(view: TableView): RoomTable {
  return { ...lobbyTableOf(view), hands: view.hands, squeeze: view.squeeze, bettingMs: view.timing.bettingMs };
}

type Readers = Pick<Services, "store" | "hosts">;

/** What is the same for all who may watch, but for the tables. */
export async function readSharedInfo(
  { store, hosts }: Readers,
  room: StoredRoom,
): Promise<NonNullable<RoomUpdate["info"]>> {
  const [contest, settings, logo, playOnAt] = await Promise.all([
    readShownContest(store, room.id),
    readSettings(store, room.id),
    readLogoAddress(store, room.id),
    hosts.playOnAt(room),
  ]);
  return { ...summaryOf(room), ...settings, logo, contest, isGuests: room.maker !== undefined, playOnAt };
}

export async function readRoomInfo(services: Readers, room: StoredRoom, player?: string): Promise<RoomInfo> {
  const { store } = services;
  const [info, views] = await Promise.all([
    readSharedInfo(services, room),
    readListedIds(store, room.id, 0, TABLES_LISTED).then((ids) => readViews(store, room.id, ids)),
  ]);
  const isHost = room.maker !== undefined && room.maker === player;
  return { ...info, tables: views.map(roomTableOf), isHost, serverTime: Date.now() };
}
