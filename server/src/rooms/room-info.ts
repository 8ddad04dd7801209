import { lobbyTableOf, MAIN, type RoomDoor, type RoomInfo } from "@baccarat/shared";
import type { Services } from "../services.ts";
import type { StoredRoom } from "../store/records.ts";
import { readLogoDigest, readSettings } from "../store/repositories/rooms.ts";
import { readListedIds, readViews } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { currentContest } from "./contest/steps.ts";
import { summaryOf } from "./rooms.ts";

/** More than any room has while the caps are on. `main` has its own lobby for the rest. */
const TABLES_LISTED = 48;

async function readLogoAddress(store: Store, room: string): Promise<string | null> {
  const digest = room === MAIN ? null : await readLogoDigest(store, room);
  return digest && `/api/rooms/${room}/logo?v=${digest}`;
}

export async function readRoomDoor(store: Store, { id, name }: StoredRoom): Promise<RoomDoor> {
  const [{ door }, logo] = await Promise.all([readSettings(store, id), readLogoAddress(store, id)]);
  return { id, name, logo, door, keptOut: true };
}

export async function readRoomInfo(
  { store, hosts }: Pick<Services, "store" | "hosts">,
  room: StoredRoom,
  player?: string,
): Promise<RoomInfo> {
  const { id, maker } = room;
  const [contest, settings, logo, tables, playOnAt] = await Promise.all([
    currentContest(store, id),
    readSettings(store, id),
    readLogoAddress(store, id),
    readListedIds(store, id, 0, TABLES_LISTED).then((ids) => readViews(store, id, ids)),
    hosts.playOnAt(room),
  ]);
  return {
    ...summaryOf(room),
    ...settings,
    logo,
    tables: tables.map((view) => ({ ...lobbyTableOf(view), hands: view.hands, bettingMs: view.timing.bettingMs })),
    contest,
    isHost: maker !== undefined && maker === player,
    isGuests: maker !== undefined,
    playOnAt,
    serverTime: Date.now(),
  };
}
