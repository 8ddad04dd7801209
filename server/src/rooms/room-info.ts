import { lobbyTableOf, MAIN, type RoomInfo } from "@baccarat/shared";
import type { StoredRoom } from "../store/records.ts";
import { readLogoDigest, readSettings } from "../store/repositories/rooms.ts";
import { readListedIds, readViews } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { currentContest } from "./contest/steps.ts";
import { summaryOf } from "./rooms.ts";

/** More than any room has while the caps are on. `main` has its own lobby for the rest. */
const TABLES_LISTED = 48;

export async function readRoomInfo(store: Store, room: StoredRoom, player?: string): Promise<RoomInfo> {
  const { id, maker } = room;
  const [contest, settings, digest, tables] = await Promise.all([
    currentContest(store, id),
    readSettings(store, id),
    id === MAIN ? null : readLogoDigest(store, id),
    readListedIds(store, id, 0, TABLES_LISTED).then((ids) => readViews(store, id, ids)),
  ]);
  return {
    ...summaryOf(room),
    ...settings,
    logo: digest && `/api/rooms/${id}/logo?v=${digest}`,
    tables: tables.map((view) => ({ ...lobbyTableOf(view), hands: view.hands, bettingMs: view.timing.bettingMs })),
    contest,
    isHost: maker !== undefined && maker === player,
    serverTime: Date.now(),
  };
}
