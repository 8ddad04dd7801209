import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, it } from "vitest";
import { cleanUp, onCleanUp, tempDir } from "../../../test/support/processes.ts";
import { SqliteStore } from "./sqlite.ts";
import { openDatabase } from "./sqlite-file.ts";
import { linesOf, StoreUnavailable } from "./store.ts";

afterEach(cleanUp);

it("answers the read that follows a failed one with its own rows", async () => {
  const folder = tempDir();
  const store = SqliteStore.open(folder, "write");
  onCleanUp(() => store.close());
  await store.commit({
    put: [
      ["a", "ann", "1"],
      ["a", "bob", "2"],
    ],
  });
  expect(await store.get(["a", "ann"])).toEqual(["1"]);

  const other = new Database(join(folder, "baccarat.db"));
  other.exec("ALTER TABLE docs RENAME TO hidden");
  await expect(store.get(["a", "ann"])).rejects.toThrow(StoreUnavailable);
  other.exec("ALTER TABLE hidden RENAME TO docs");
  other.close();

  expect(await store.get(["a", "bob"])).toEqual(["2"]);
});

it("keeps its data private in a folder that others can read", async () => {
  const folder = tempDir();
  chmodSync(folder, 0o755);
  const store = SqliteStore.open(folder, "write");
  onCleanUp(() => store.close());
  await store.commit({ put: [["a", "seed", "1"]] });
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
  await store.commit({ append: Array.from({ length: 2_000 }, () => ["log", "{}"]) });
  let [read, readBeforeOtherWork] = [0, Number.POSITIVE_INFINITY];
  setImmediate(() => {
    readBeforeOtherWork = read;
  });
  for await (const _line of linesOf(store, "log", 2_000)) read++;
  expect([read, readBeforeOtherWork <= 250]).toEqual([2_000, true]);
});
