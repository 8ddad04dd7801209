import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { clockFrom } from "../support/club.ts";
import { baccarat, cleanUp, tempDir } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { eventually } from "../support/stock-client.ts";

afterEach(cleanUp);

it("keeps a guest's room that has gone unused for a year", async () => {
  const server = await startServer();
  const [room, marker] = [await openRoom(server), await openRoom(server, {}, null)];
  const dealer = await marker.dealer();
  await marker.host("POST", "/contests", { endsAt: Date.now() + 100 * 86_400_000 });
  await server.stop("SIGTERM");
  await server.start(clockFrom(Date.now() + 365 * 86_400_000));
  // Whatever fell due in that year has been seen to by the time that this contest has.
  await eventually(async () => expect((await server.view(dealer.table)).contest.state).toBe("ended"));
  expect(await room.host("GET", "/settings")).toMatchObject({ name: "Club", deleteAt: null });
});

it("deletes an idle room when asked to, and logs it", async () => {
  const server = await startServer({ args: ["--delete-idle-rooms", "0.00001"] });
  const room = await openRoom(server);
  await eventually(async () => expect(await room.tries(null, "GET", "")).toBe("not-found"));
  expect(server.log()).toMatch(new RegExp(`"room":"${room.id}".*deleting an idle room`));
});

it("leaves the generated admin key out of a backup, and a restored store prints a new one", async () => {
  const env = { BACCARAT_ADMIN_KEY: "" };
  const keyOf = ({ process }) => eventually(() => /Admin key +(\S+)/.exec(process.output.stdout)[1]);
  const server = await startServer({ env });
  const [key, backup, data] = [await keyOf(server), join(tempDir(), "backup.jsonl"), tempDir()];
  await baccarat(["export", backup, ...server.storeFlags]);
  expect(readFileSync(backup, "utf8")).not.toContain(key);
  expect((await baccarat(["import", backup, "--data", data])).code).toBe(0);
  const restored = await startServer({ data, env });
  const statusWith = async (bearer) => (await restored.call("GET", "/api/admin/settings", { bearer })).status;
  expect([await statusWith(key), await statusWith(await keyOf(restored))]).toEqual([401, 200]);
});

it("replaces an earlier backup, and no other file", async () => {
  const { data, storeFlags } = await startServer();
  const exportTo = async (file) => (await baccarat(["export", join(data, file), ...storeFlags])).stderr;
  expect([await exportTo("backup.jsonl"), await exportTo("backup.jsonl")]).toEqual(["", ""]);
  expect(await exportTo("baccarat.db")).toMatch(/baccarat.db is not a backup, so it was not replaced/);
  expect(readFileSync(join(data, "baccarat.db"), "latin1")).toMatch(/^SQLite format 3/);
});
