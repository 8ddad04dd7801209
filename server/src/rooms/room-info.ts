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
import { readShownContest } from "./contest/places.ts";
import { summaryOf } from "./rooms.ts";

/** More than any room has while the caps are on. `main` has its own lobby for the rest. */
export const TABLES_LISTED = 48;

type Site = Pick<Services, "store" | "publicAddress">;

async function readLogoAddress({ store, publicAddress }: Site, room: string): Promise<string | null> {
  const digest = await readLogoDigest(store, room);
  return digest && `${publicAddress.path}/api/rooms/${room}/logo?v=${digest}`;
}

export async function readRoomDoor(site: Site, { id, name }: StoredRoom): Promise<RoomDoor> {
  const [{ door }, logo] = await Promise.all([readSettings(site.store, id), readLogoAddress(site, id)]);
  return { id, name, logo, door, keptOut: true };
}

export function roomTableOf(view: TableView): RoomTable {
  return { ...lobbyTableOf(view), hands: view.hands, squeeze: view.squeeze, bettingMs: view.timing.bettingMs };
}

type Readers = Site & Pick<Services, "hosts">;

/** What is the same for all who may watch, but for the tables. */
export async function readSharedInfo(
  { store, hosts, publicAddress }: Readers,
  room: StoredRoom,
): Promise<NonNullable<RoomUpdate["info"]>> {
  const [contest, settings, logo, playOnAt] = await Promise.all([
    readShownContest(store, room.id),
    readSettings(store, room.id),
    readLogoAddress({ store, publicAddress }, room.id),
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
