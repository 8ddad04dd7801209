import { CHIP, isRoomOfPoints, MAIN, type Page, type RoomSettings } from "@baccarat/shared";
import { sortable } from "../accounts.ts";
import {
  CLOSED_ROOMS,
  CODES,
  docRow,
  dueKey,
  HOST_SEEN_AT,
  IMPORTED_AT,
  LOGO,
  LOGO_DIGEST,
  openingKey,
  ROOM_LIST,
  ROOMS,
  ROOMS_DUE,
  readCollection,
  readDoc,
  readDocs,
  SETTINGS,
  USED_AT,
  unchanged,
} from "../layout.ts";
import type { Paging } from "../paging.ts";
import type { StoredLogo, StoredRoom } from "../records.ts";
import { type Commit, type Put, SERVER, type Store } from "../store.ts";
import { ACCESS_CHANNEL, hintTo } from "./channels.ts";
import { hostLine } from "./staff-log.ts";

const LOBBY: StoredRoom = { id: MAIN, code: null, name: "Lobby", openedAt: 0 };
const DEFAULTS: RoomSettings = {
  startingBalance: 10_000 * CHIP,
  topUps: true,
  rebuys: null,
  door: "open",
  origins: [],
  theme: {},
};

function indexRows({ id, code, openedAt }: StoredRoom, value: string | undefined): Put[] {
  return [docRow(CODES, code ?? "", value), docRow(ROOM_LIST, openingKey(openedAt, id), value)];
}

/** The admin's page lists every room. */
const hintsOf = (room: string): NonNullable<Commit["publish"]> => [
  hintTo(room, { room: true }),
  hintTo(MAIN, { host: true }),
];

/** Does nothing if its id or its code is taken. */
export async function addRoom({ storage }: Store, room: StoredRoom): Promise<void> {
  const { id, code } = room;
  const put = [docRow(ROOMS, id, room), ...indexRows(room, id)];
  const expect = [
    unchanged([ROOMS, id], null),
    unchanged([CLOSED_ROOMS, id], null),
    unchanged([CODES, code ?? ""], null),
  ];
  await storage.commit(SERVER, { expect, put, publish: hintsOf(id) });
}

/** Returns the room as it then is, or null if it has been closed. `change` is asked again if its code is taken. */
export async function changeRoom(
  store: Store,
  id: string,
  change: (room: StoredRoom) => Partial<StoredRoom>,
): Promise<StoredRoom | null> {
  for (let room = await readRoom(store, id); room; room = await readRoom(store, id)) {
    const changed = { ...room, ...change(room) };
    const expect = [unchanged([ROOMS, id], room)];
    const put = [docRow(ROOMS, id, changed)];
    if (changed.code !== room.code) {
      expect.push(unchanged([CODES, changed.code ?? ""], null));
      put.push(docRow(CODES, room.code ?? "", undefined), docRow(CODES, changed.code ?? "", id));
    }
    const hasNewKey = changed.hostKeyHash !== room.hostKeyHash || changed.wallKeysReplaced !== room.wallKeysReplaced;
    const publish = hintsOf(id);
    if (hasNewKey) publish.unshift([ACCESS_CHANNEL, id]);
    if ((await store.storage.commit(SERVER, { expect, put, publish })).outcome === "done") return changed;
  }
  return null;
}

/** From now on nothing finds the room. What it holds is left for whoever tends it at `dueAt`. */
export async function removeRoom(store: Store, id: string, dueAt: number): Promise<void> {
  for (let room = await readRoom(store, id); room; room = await readRoom(store, id)) {
    await store.storage.commit(SERVER, {
      // Its code may have just been replaced.
      expect: [unchanged([ROOMS, id], room)],
      put: [
        docRow(ROOMS, id, undefined),
        ...indexRows(room, undefined),
        docRow(CLOSED_ROOMS, id, Date.now()),
        docRow(ROOMS_DUE, dueKey(dueAt, id), id),
      ],
      publish: hintsOf(id),
    });
  }
}

export async function wasClosed(store: Store, id: string): Promise<boolean> {
  return (await readDoc(store, SERVER, CLOSED_ROOMS, id)) !== null;
}

/** 0 for a store that was not filled from a backup. */
export async function readImportedAt(store: Store): Promise<number> {
  return (await readDoc(store, SERVER, ...IMPORTED_AT)) ?? 0;
}

export async function readRoom(store: Store, id: string): Promise<StoredRoom | null> {
  return id === MAIN ? LOBBY : readDoc(store, SERVER, ROOMS, id);
}

export function readRooms(store: Store, ids: string[]): Promise<(StoredRoom | null)[]> {
  return readDocs(store, SERVER, ROOMS, ids);
}

export async function readRoomByCode(store: Store, code: string): Promise<StoredRoom | null> {
  const id = await readDoc(store, SERVER, CODES, code);
  return id ? readRoom(store, id) : null;
}

/** Oldest first, and without `main`. */
export async function readRoomsPage(
  store: Store,
  { before = "", limit }: Paging<string>,
): Promise<Page<StoredRoom, string>> {
  const after = Buffer.from(before, "base64url").toString();
  const docs = [...(await readCollection(store, SERVER, ROOM_LIST, { after, limit: limit + 1 }))];
  const ids = docs.slice(0, limit).map(([, id]) => id);
  const rooms = await readRooms(store, ids);
  const next = docs.length > limit ? Buffer.from(docs[limit - 1]?.[0] ?? "").toString("base64url") : null;
  return { items: rooms.filter((room) => room !== null), next };
}

export async function* everyRoom({ storage }: Store): AsyncGenerator<string> {
  yield MAIN;
  for await (const page of storage.contents(SERVER).docs(ROOMS)) for (const [id] of page) yield id;
}

export async function markDue({ storage, shards }: Store, room: string, at: number): Promise<void> {
  await storage.commit(shards.of(room), { put: [docRow(ROOMS_DUE, dueKey(at, room), room)] });
}

export type Due = [key: string, room: string];

/** The earliest that have come, after the one with the key `after`. */
export async function readDue(store: Store, shard: string, now: number, after: string, limit: number): Promise<Due[]> {
  return [...(await readCollection(store, shard, ROOMS_DUE, { after, limit }))].filter(
    ([key]) => key < sortable(now + 1),
  );
}

export async function clearDue({ storage }: Store, shard: string, done: Due[]): Promise<void> {
  await storage.commit(shard, { put: done.map(([key]) => docRow(ROOMS_DUE, key, undefined)) });
}

export async function readSettings(store: Store, room: string): Promise<RoomSettings> {
  const stored = await readDocs(store, room, SETTINGS, Object.keys(DEFAULTS));
  const fields = Object.entries(DEFAULTS).map(([name, usual], index) => [name, stored[index] ?? usual]);
  const settings = Object.fromEntries(fields) as RoomSettings;
  return isRoomOfPoints(settings) ? { ...settings, topUps: false } : settings;
}

const settingRows = (change: Partial<RoomSettings>): Put[] =>
  Object.entries(change).map(([name, value]) => docRow(SETTINGS, name, value));

/** Only the first call for a room has any effect. */
export async function writeInitialSettings(
  { storage }: Store,
  room: StoredRoom,
  settings: Partial<RoomSettings>,
): Promise<void> {
  const put = [docRow(...USED_AT, room.openedAt), ...settingRows(settings)];
  await storage.commit(room.id, { expect: [unchanged(USED_AT, null)], put, publish: hintsOf(room.id) });
}

/** A new `name` is only logged, since it is kept with the room. Returns whether all was as expected. */
export async function changeSettings(
  store: Store,
  room: string,
  change: Partial<RoomSettings> & { name?: string },
  expect: Commit["expect"] = [],
): Promise<boolean> {
  const { name: _name, ...settings } = change;
  const publish = hintsOf(room);
  if (change.door && change.door !== "open") publish.unshift([ACCESS_CHANNEL, room]);
  const { outcome } = await store.storage.commit(room, {
    expect,
    put: settingRows(settings),
    append: [hostLine({ action: "house:change", details: change })],
    publish,
  });
  return outcome === "done";
}

export async function readUsedAt(store: Store, { id, openedAt }: StoredRoom): Promise<number> {
  return (await readDoc(store, id, ...USED_AT)) ?? openedAt;
}

export function readHostSeenAt(store: Store, room: string): Promise<number | null> {
  return readDoc(store, room, ...HOST_SEEN_AT);
}

export async function markHostSeen({ storage }: Store, room: string): Promise<void> {
  await storage.commit(room, { put: [docRow(...HOST_SEEN_AT, Date.now())] });
}

export function readLogo(store: Store, room: string): Promise<StoredLogo | null> {
  return readDoc(store, room, ...LOGO);
}

export function readLogoDigest(store: Store, room: string): Promise<string | null> {
  return readDoc(store, room, ...LOGO_DIGEST);
}

/** With no logo, the room's is taken away. */
export async function setLogo({ storage }: Store, room: string, logo?: StoredLogo, digest?: string): Promise<void> {
  await storage.commit(room, {
    put: [docRow(...LOGO, logo), docRow(...LOGO_DIGEST, digest)],
    append: [hostLine({ action: "room:logo", details: {} })],
    publish: hintsOf(room),
  });
}
