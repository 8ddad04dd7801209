import { Readable } from "node:stream";
import { personOf } from "@baccarat/shared";
import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPlayer } from "../../server/src/access/players.ts";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { rateLimits } from "../../server/src/limits.ts";
import { startContest } from "../../server/src/rooms/contest/contests.ts";
import { advanceContest } from "../../server/src/rooms/contest/steps.ts";
import { enterRoom } from "../../server/src/rooms/guests.ts";
import { IdleRooms } from "../../server/src/rooms/idle-rooms.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { openTable } from "../../server/src/rooms/tables.ts";
import { Upkeep } from "../../server/src/rooms/upkeep.ts";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { readDue, readRoom } from "../../server/src/store/repositories/rooms.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import { DAY_MS } from "../../shared/src/index.ts";
import { seededRandom } from "../support/random.ts";

const IDLE_MS = 100_000;

beforeEach(
  () =>
    void vi.useFakeTimers({
      now: 1e12,
      toFake: ["Date", "performance", "setTimeout", "clearTimeout", "setInterval", "clearInterval"],
    }),
);
afterEach(() => void vi.useRealTimers());

async function storeWithRoom() {
  const store = SqliteStore.inMemory();
  const ann = await createPlayer(store, "Ann");
  return { store, ann, room: await openRoom(store, { name: "Den" }, ann.id) };
}

function serve(store, days = IDLE_MS / DAY_MS) {
  const logged = [];
  const log = pino({ level: "warn", base: null }, { write: (line) => logged.push(JSON.parse(line)) });
  const context = { store, telemetry: new Telemetry(log), newSeed: seededRandom(1).hex, limits: rateLimits(0) };
  const node = new ClusterNode("node", { ...context, advanceContest });
  const idleRooms = new IdleRooms({ store, node }, days, log);
  idleRooms.start();
  const isThereAfter = async (ms, { id }) => {
    await vi.advanceTimersByTimeAsync(ms);
    return (await readRoom(store, id)) !== null;
  };
  const runTables = () => [node.start(), new Upkeep({ store, node }, log)];
  return { node, idleRooms, logged, isThereAfter, runTables };
}

it("deletes a guest's room once it has gone unused, logs it, leaves nothing, and keeps the admin's", async () => {
  const { store, room } = await storeWithRoom();
  const admins = await openRoom(store, { name: "Club" });
  await openTable(store, room.id, { name: "T" });
  const { isThereAfter, logged, runTables } = serve(store);
  runTables();
  await isThereAfter(IDLE_MS / 2, room);
  await enterRoom(store, room.id, await createPlayer(store, "Bob"));
  expect([await isThereAfter(0.99 * IDLE_MS, room), await isThereAfter(0.2 * IDLE_MS, room)]).toEqual([true, false]);
  expect(await isThereAfter(IDLE_MS, admins)).toBe(true);
  expect(logged).toMatchObject([{ msg: "deleting an idle room", room: room.id, name: "Den" }]);

  const left = store.storage.contents(room.id);
  const traces = [
    left.collections(),
    left.logs(),
    ...[1, 2].map((list) => store.storage.standings(room.id, list, "", 9)),
    readDue(store, "server", 9e15, "", 9),
    (await store.leases.heartbeat("onlooker", 0, Infinity)).due,
  ];
  expect((await Promise.all(traces)).flat()).toEqual([]);
});

it("keeps a room with a contest running", async () => {
  const { store, room } = await storeWithRoom();
  await startContest(store, room.id, {});
  expect(await serve(store).isThereAfter(5 * IDLE_MS, room)).toBe(true);
});

it("keeps a room with a guest seated, and counts its idle time from when they leave", async () => {
  const { store, room, ann } = await storeWithRoom();
  const table = await openTable(store, room.id, { name: "T", timing: { seatHoldMs: 3 * IDLE_MS } });
  const { node, isThereAfter, runTables } = serve(store);
  runTables();
  void node.ask(table.id, { name: "sit", person: personOf(await enterRoom(store, room.id, ann)) });
  expect([await isThereAfter(3.9 * IDLE_MS, room), await isThereAfter(0.5 * IDLE_MS, room)]).toEqual([true, false]);
});

it("does not count time that the clock skipped", async () => {
  const { store, room } = await storeWithRoom();
  const { isThereAfter } = serve(store, 2);
  await isThereAfter(DAY_MS, room);
  vi.setSystemTime(Date.now() + 40 * DAY_MS);
  expect([await isThereAfter(1.9 * DAY_MS, room), await isThereAfter(0.2 * DAY_MS, room)]).toEqual([true, false]);
});

it("deletes nothing for twelve hours after a start", async () => {
  const { store, room } = await storeWithRoom();
  vi.setSystemTime(Date.now() + 40 * DAY_MS);
  const { isThereAfter } = serve(store, 30);
  expect([await isThereAfter(0.49 * DAY_MS, room), await isThereAfter(0.02 * DAY_MS, room)]).toEqual([true, false]);
});

it("gives a restored room its whole idle time from the import", async () => {
  const { store, room } = await storeWithRoom();
  const backup = await Readable.from(backupText(store)).toArray();
  vi.setSystemTime(Date.now() + 40 * DAY_MS);
  const restored = SqliteStore.inMemory();
  await restoreBackup(restored, Readable.from(backup.map((text) => Buffer.from(text))), "backup");
  const { deleteAt } = await serve(restored, 30).idleRooms.describe(await readRoom(restored, room.id));
  expect((deleteAt - Date.now()) / DAY_MS).toBe(30);
});
