import { pino } from "pino";
import { afterEach, expect, it, vi } from "vitest";
import { createPlayer } from "../../access/players.ts";
import { ClusterNode } from "../../cluster/node.ts";
import { rateLimits } from "../../limits.ts";
import { newSeed } from "../../secrets.ts";
import { backupText, restoreBackup } from "../../store/backup.ts";
import { readContest } from "../../store/repositories/contests.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { clearDue, readDue } from "../../store/repositories/rooms.ts";
import { readView } from "../../store/repositories/tables.ts";
import { SqliteStore } from "../../store/sqlite/store.ts";
import { StoreUnavailable } from "../../store/store.ts";
import { Telemetry } from "../../telemetry.ts";
import { enterRoom } from "../guests.ts";
import { readHostedGuests } from "../hosted-guests.ts";
import { openRoom } from "../rooms.ts";
import { openTable } from "../tables.ts";
import { endContest, readContestsPage, requireContest, startContest } from "./contests.ts";
import { readRoomProfile, readShownContest, readShownStandings } from "./places.ts";
import { advanceContest } from "./steps.ts";

afterEach(() => void vi.useRealTimers());

async function club(terms) {
  const store = SqliteStore.inMemory();
  const { id: room } = await openRoom(store, { name: "Club" }, undefined, "club");
  const { id: table } = await openTable(store, room, { name: "T", mode: "dealer" }, "table");
  const ann = await enterRoom(store, room, await createPlayer(store, "Ann"));
  await startContest(store, room, terms);
  return { store, room, table, ann };
}

/** Every read of a contest or its standings, none of which may commit. */
async function readAll({ store, room, ann }) {
  const commit = vi.spyOn(store.storage, "commit");
  const [contest, standings] = await Promise.all([
    readShownContest(store, room),
    readShownStandings(store, room, { limit: 9 }),
    requireContest(store, room, "1"),
    readContestsPage(store, room, { limit: 9 }),
    readRoomProfile(store, room, ann),
    readHostedGuests(store, room, { limit: 9 }),
  ]);
  expect(commit).not.toHaveBeenCalled();
  commit.mockRestore();
  return { state: contest.state, names: standings.items.map(({ name }) => name) };
}

it("takes no step for a read, though a start or an end is due", async () => {
  const site = await club({ endsAt: Date.now() + 60_000 });
  expect((await readAll(site)).state).toBe("starting");
  await advanceContest(site.store, site.room);
  vi.setSystemTime(Date.now() + 60_000);
  expect((await readAll(site)).state).toBe("finishing");
  expect((await advanceContest(site.store, site.room)).state).toBe("ended");
});

it("shows the live standings, not an old freeze, while the next is due", async () => {
  const site = await club({ rounds: 2, secretRounds: 2 });
  const { store, room } = site;
  const frozen = await advanceContest(store, room);
  await enterRoom(store, room, await createPlayer(store, "Bob"));
  expect((await readAll(site)).names).toEqual(["Ann"]);
  await new RoomChange(room).setContest(frozen, { ...frozen, frozen: undefined, corrections: 1 }).save(store);
  expect((await readAll(site)).names.sort()).toEqual(["Ann", "Bob"]);
});

it("ends though the table that paid the last stake closed, and the store failed as it reported", async () => {
  const { store, room, table, ann } = await club({});
  let failures = 0;
  const node = new ClusterNode("node", {
    ...{ store, newSeed, telemetry: new Telemetry(pino({ level: "silent" })), limits: rateLimits(0) },
    advanceContest: async (...place) => {
      if ((await readView(store, table)).closed && failures++ < 2) throw new StoreUnavailable("down");
      return advanceContest(...place);
    },
  });
  const act = (name, sender, fields) =>
    node.ask(table, { name, ...sender, payload: { id: name, table, round: 1, ...fields } });
  await node.start();
  await node.ask(table, { name: "sit", person: { id: ann.id, name: "Ann" } });
  await act("dealer:advance", { staff: "host" }, { phase: "shuffling" });
  expect(await act("bet:set", { guest: ann.id }, { bets: { banker: 500 } })).toMatchObject({ ok: true });
  await endContest(store, room, 1);
  expect(await node.ask(table, { name: "shut" })).toEqual({ ok: true });
  await expect.poll(async () => (await readContest(store, room)).state, { timeout: 10_000 }).toBe("ended");
  await node.stop();
});

it("has its steps fall due again after a backup that missed their entries", async () => {
  const endsAt = Date.now() + 60_000;
  const { store, room } = await club({ endsAt });
  await clearDue(store, "server", await readDue(store, "server", endsAt, "", 9));
  const restored = SqliteStore.inMemory();
  const bytes = async function* () {
    for await (const text of backupText(store)) yield Buffer.from(text);
  };
  await restoreBackup(restored, bytes(), "backup");
  const dueBy = async (time) => (await readDue(restored, "server", time, "", 9)).map(([, room]) => room);
  expect([await dueBy(Date.now()), await dueBy(endsAt)]).toEqual([[room], [room, room]]);
});
