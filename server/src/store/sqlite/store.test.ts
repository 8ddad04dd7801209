import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, it } from "vitest";
import { cleanUp, onCleanUp, tempDir } from "../../../../test/support/processes.ts";
import { pagesOf } from "../paging.ts";
import { StoreUnavailable } from "../store.ts";
import { openDatabase, SqliteFile } from "./file.ts";
import { runJobs } from "./jobs.ts";
import { putWrite } from "./sql.ts";
import { SqliteStore } from "./store.ts";

afterEach(cleanUp);

it("answers the read that follows a failed one with its own rows", async () => {
  const folder = tempDir();
  const store = SqliteStore.open(folder, "write");
  onCleanUp(() => store.close());
  await store.storage.commit("r", {
    put: [
      ["a", "ann", "1"],
      ["a", "bob", "2"],
    ],
  });
  expect(await store.storage.get("r", [["a", "ann"]])).toEqual(["1"]);

  const other = new Database(join(folder, "baccarat.db"));
  other.exec("ALTER TABLE docs RENAME TO hidden");
  await expect(store.storage.get("r", [["a", "ann"]])).rejects.toThrow(StoreUnavailable);
  other.exec("ALTER TABLE hidden RENAME TO docs");
  other.close();

  expect(await store.storage.get("r", [["a", "bob"]])).toEqual(["2"]);
});

it("keeps its data private in a folder that others can read", async () => {
  const folder = tempDir();
  chmodSync(folder, 0o755);
  const store = SqliteStore.open(folder, "write");
  onCleanUp(() => store.close());
  await store.storage.commit("r", { put: [["a", "seed", "1"]] });
  const modes = ["baccarat.db", "baccarat.db-wal"].map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600]);
});

it("asks for syncs that reach the disk, on a Mac too", () => {
  const db = openDatabase(join(tempDir(), "baccarat.db"));
  expect(["synchronous", "fullfsync"].map((name) => db.prepare(`PRAGMA ${name}`).raw().get()[0])).toEqual([2, 1]);
  db.close();
});

it("lets other work run while a long log is read", async () => {
  const store = SqliteStore.inMemory();
  await store.storage.commit("r", { append: Array.from({ length: 2_000 }, () => ["log", "{}"]) });
  let [read, readBeforeOtherWork] = [0, Number.POSITIVE_INFINITY];
  setImmediate(() => {
    readBeforeOtherWork = read;
  });
  for await (const [, { lines }] of pagesOf(store.storage.contents("r"), ["log"])) read += lines.length;
  expect([read, readBeforeOtherWork <= 100]).toEqual([2_000, true]);
});

it("shares a transaction among jobs, and leaves out only the one that fails, with all that it wrote", () => {
  const file = SqliteFile.inMemory();
  const put = (key) => putWrite("/r/a", [[key, "1"]]);
  const listedTwice = ["list", "/r/1", '["ann", "ann"]'];
  const results = runJobs(file, [{ writes: [put("x")] }, { writes: [put("y"), listedTwice] }, { writes: [put("z")] }]);
  expect(results.map(({ outcome }) => outcome)).toEqual(["done", "failed", "done"]);
  expect(file.query("all", "/r/a").map(([key]) => key)).toEqual(["x", "z"]);
});
