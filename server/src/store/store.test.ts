import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { cleanUp, ROOT, tempDir } from "../../../test/support/processes.ts";
import { seededRandom } from "../../../test/support/random.ts";
import { REDIS_SERVER, startRedis } from "../../../test/support/redis.ts";
import { startCluster } from "../../../test/support/redis-cluster.ts";
import { COUNTED, UNCOUNTED } from "./accounts.ts";
import { openStore } from "./open.ts";
import { pagesOf } from "./paging.ts";

const ROOM = "main";

const by = (balance, needs = -Infinity) => ({ balance, staked: 0, net: 0, needs });
const postings = (entries) => new Map(Object.entries(entries));

async function dump(contents) {
  const [docs, lines] = [[], []];
  for (const collection of await contents.collections())
    for await (const page of contents.docs(collection)) docs.push(...page.map((doc) => [collection, ...doc]));
  for await (const [log, page] of pagesOf(contents, await contents.logs()))
    lines.push(...page.lines.map((line, index) => [log, page.start + index, line]));
  return { docs: docs.sort(), lines };
}

for (const kind of ["SQLite", "SQLite with a writing thread", "Redis", "Redis Cluster"]) {
  describe.skipIf(kind.startsWith("Redis") && !REDIS_SERVER)(`the store contract, on ${kind}`, () => {
    let location: object;
    let store: object;
    const commit = (changes, partition = ROOM) => store.storage.commit(partition, changes);
    const get = (...refs) => store.storage.get(ROOM, refs);
    const slice = async (range) => (await store.storage.slices(ROOM, [{ log: "log", ...range }]))[0];
    const open = async () => {
      const opened = await openStore(location, "write");
      let isOpen = true;
      const close = opened.close.bind(opened);
      opened.close = async () => {
        if (isOpen) await close();
        isOpen = false;
      };
      onTestFinished(opened.close);
      return opened;
    };
    let cluster: object;
    beforeAll(async () => {
      if (kind === "Redis Cluster") cluster = await startCluster();
    });
    beforeEach(async () => {
      location = { data: tempDir(), redis: kind === "Redis" ? (await startRedis()).url : undefined };
      if (kind.endsWith("thread")) location.writerScript = pathToFileURL(join(ROOT, "dist/node/sqlite-writer.js"));
      if (cluster) location.redisCluster = cluster.urls;
      for (const node of cluster?.nodes ?? []) await node.command("FLUSHALL");
      store = await open();
    });
    afterAll(cleanUp);

    it("applies commits that come together in order, each seeing the one before", async () => {
      const step = (from, to) => commit({ expect: [["steps", "at", from]], put: [["steps", "at", to]] });
      await step(null, "0");
      const results = await Promise.all([step("0", "1"), step("0", "lost"), step("1", "2")]);
      expect(results.map(({ outcome }) => outcome)).toEqual(["done", "conflict", "done"]);
      expect(await get(["steps", "at"])).toEqual(["2"]);
    });

    it("puts, reads, deletes and drops documents, keeping any text as it is", async () => {
      const odd = JSON.stringify({ text: "李雷 🎲 \u0000 \ud800 \"'; DROP TABLE docs; --", big: 2 ** 53 - 1 });
      await commit({
        put: [
          ["a", "1", odd],
          ["a", '"é"', "17"],
          ["a", "gone", "{}"],
          ["b", "1", "[]"],
        ],
      });
      await commit({
        put: [
          ["a", "gone", null],
          ["b", "2", "true"],
        ],
        drop: ["b"],
      });
      expect(await get(["a", "1"], ["a", "gone"], ["b", "1"], ["b", "2"], ["c", "1"])).toEqual([
        odd,
        null,
        null,
        "true",
        null,
      ]);
      expect(await store.storage.all(ROOM, "a")).toEqual(
        new Map([
          ["1", odd],
          ['"é"', "17"],
        ]),
      );
      expect(await get()).toEqual([]);
    });

    it("keeps any key as it is, with the last value that a commit gave it", async () => {
      const keys = ["__proto__", "007", "7", "a.b[0]", JSON.stringify('\\ "\u0000'), "tab\t", "李雷 🎲"];
      await commit({ put: ["first", "last"].flatMap((value) => keys.map((key) => ["a", key, value])) });
      expect(await store.storage.all(ROOM, "a")).toEqual(new Map(keys.map((key) => [key, "last"])));
    });

    it("appends to logs in order, and reads any part of them", async () => {
      await commit({
        append: [
          ["log", "0"],
          ["other", "9"],
          ["log", "1"],
        ],
      });
      await commit({ append: [["log", '{"n":2}']] });
      const ends = { first: 0, length: 3 };
      expect(await slice({ from: 1, limit: 99 })).toEqual({ ...ends, start: 1, lines: ["1", '{"n":2}'] });
      expect(await slice({ before: 2, limit: 1 })).toEqual({ ...ends, start: 1, lines: ["1"] });
      expect(await slice({ before: 99, limit: 1 })).toEqual({ ...ends, start: 2, lines: ['{"n":2}'] });
      expect(await slice({ from: 0, limit: 0 })).toEqual({ ...ends, start: 0, lines: [] });
      expect(await slice({ log: "none", from: 0, limit: 9 })).toEqual({ first: 0, length: 0, start: 0, lines: [] });
    });

    it("keeps the numbers of a log's lines when it is trimmed, to nothing too", async () => {
      await commit({ append: ["0", "1", "2"].map((line) => ["log", line]) });
      await commit({ trim: [["log", 2]] });
      await commit({ trim: [["log", 1]] });
      expect(await slice({ before: 3, limit: 9 })).toEqual({ first: 2, length: 3, start: 2, lines: ["2"] });
      expect((await slice({ before: 1, limit: 9 })).lines).toEqual([]);
      await commit({ trim: [["log", 99]], append: [["log", "3"]] });
      expect(await slice({ from: 0, limit: 9 })).toEqual({ first: 3, length: 4, start: 3, lines: ["3"] });
      await commit({ dropLogs: ["log"] });
      expect(await dump(store.storage.contents(ROOM))).toEqual({ docs: [], lines: [] });
    });

    it("reads a sorted collection by prefix, cursor and offset", async () => {
      await commit({ put: ["b 2", "a 1", "b 1", "c 1", "b 3"].map((key) => ["sorted:x", key, "0"]) });
      await commit({ put: [["sorted:x", "b 3", null]] });
      const keys = async (range) =>
        (await store.storage.range(ROOM, "sorted:x", { limit: 9, ...range })).map(([key]) => key);
      expect([await keys({ prefix: "b " }), await keys({ after: "b 1" }), await keys({ skip: 1, limit: 2 })]).toEqual([
        ["b 1", "b 2"],
        ["b 2", "c 1"],
        ["b 1", "b 2"],
      ]);
    });

    it("keeps partitions apart", async () => {
      const rows = {
        setAccounts: [["ann", { list: COUNTED, net: 1 }]],
        put: [["a", "1", "1"]],
        append: [["log", "1"]],
      };
      for (const other of ["mai", "main0", "server", "format-1"]) await commit(rows, other);
      expect(await dump(store.storage.contents(ROOM))).toEqual({ docs: [], lines: [] });
      expect([await store.storage.standings(ROOM, COUNTED, "", 9), await store.storage.countAbove(ROOM, 0)]).toEqual([
        [],
        0,
      ]);
      expect((await dump(store.storage.contents("format-1"))).lines).toEqual([["log", 0, "1"]]);
    });

    it("keeps standings and ranks equal to a sort of the accounts, through any changes", async () => {
      const random = seededRandom("standings");
      const model = new Map();
      for (let step = 0; step < 150; step++) {
        const names = [...new Set([0, 1, 2].map(() => `g${random.between(0, 25)}`))];
        const setAccounts = names
          .filter((name) => !model.has(name) || random.chance(0.1))
          .map((name) => [name, { since: random.between(0, 3), list: random.pick([COUNTED, COUNTED, UNCOUNTED]) }]);
        const nets = names.map((name) => [
          name,
          { ...by(0), net: random.pick([-1, 0, 1]) * random.pick([1, 100, 9_999, 1e13]) },
        ]);
        const { accounts } = await commit({ setAccounts, postings: new Map(nets) });
        for (const [name, account] of accounts) model.set(name, account);
        const { net } = model.get(names[0]);
        const better = [...model.values()].filter((each) => each.list === COUNTED && each.net > net);
        expect(await store.storage.countAbove(ROOM, net)).toBe(better.length);
      }
      const sorted = [...model].sort(([x, a], [y, b]) => b.net - a.net || a.since - b.since || (x < y ? -1 : 1));
      for (const list of [COUNTED, UNCOUNTED]) {
        const first = await store.storage.standings(ROOM, list, "", 3);
        const rest = await store.storage.standings(ROOM, list, first.at(-1).key, 99);
        expect([...first, ...rest].map(({ name, account }) => [name, account])).toEqual(
          sorted.filter(([, account]) => account.list === list),
        );
      }
    });

    it("gives a snapshot its own moment, whatever is committed while it is read", async () => {
      const random = seededRandom("snapshot");
      const name = (kind, count) => `${kind}${random.between(0, count)}`;
      const churn = (rows) =>
        commit({
          postings: postings({ [name("g", 9)]: by(1) }),
          drop: random.chance(0.05) ? [name("c", 4)] : [],
          put: [...new Set(Array.from({ length: rows }, () => `${name("c", 4)} ${name("k", 999)}`))].map((ref) => [
            ...ref.split(" "),
            random.chance(0.3) ? null : `"${random.hex()} é"`,
          ]),
          append: [[name("log", 5), random.hex()]],
        });
      for (let step = 0; step < 20; step++) await churn(300);
      const before = await dump(store.storage.contents(ROOM));
      const snapshot = await store.storage.snapshot(ROOM);
      const disturbed = {
        collections: () => churn(50).then(() => snapshot.collections()),
        logs: () => commit({ trim: [[before.lines[0][0], 1]] }).then(() => snapshot.logs()),
        slices: (ranges) => churn(50).then(() => snapshot.slices(ranges)),
        async *docs(collection) {
          for await (const page of snapshot.docs(collection)) {
            yield page;
            for (let step = 0; step < 5; step++) await churn(50);
          }
        },
      };
      expect(await dump(disturbed)).toEqual(before);
      await snapshot.close();
      expect((await commit({ trim: [[before.lines[0][0], 1]] })).outcome).toBe("done");
    });

    it("stamps several accounts into one value, in order, or none", async () => {
      await commit({ postings: postings({ bob: by(7) }) });
      await commit({
        postings: postings({ ann: by(5) }),
        put: [
          ["a", "1", { text: "[]", stamp: ["bob", "ann", "bob"] }],
          ["a", "2", { text: "[]", stamp: [] }],
        ],
      });
      expect(await get(["a", "1"], ["a", "2"])).toEqual(["7\t1\t5\t1\t7\t1\t[]", "[]"]);
    });

    it("moves balances by deltas, exactly, and stamps them into values", async () => {
      const heard = [];
      await store.messages.subscribe("news", (message) => heard.push(message));
      await commit({ postings: postings({ ann: by(9_000_000_000_000_001), house: by(-9_000_000_000_000_001) }) });
      const stamped = { text: '{"x":1}', stamp: "ann" };
      const result = await commit({
        postings: postings({ ann: { balance: -2, staked: 2, net: -5, needs: 2 } }),
        put: [["a", "1", stamped]],
        append: [["log", stamped]],
        publish: [
          ["news", stamped],
          ["news", { ...stamped, stamp: "nobody" }],
        ],
      });
      const expected = '8999999999999999\t2\t{"x":1}';
      expect(result.accounts.get("ann")).toMatchObject({
        balance: 8_999_999_999_999_999,
        staked: 2,
        net: -5,
        version: 2,
      });
      expect([...(await get(["a", "1"])), ...(await slice({ from: 0, limit: 1 })).lines]).toEqual([expected, expected]);
      await expect.poll(() => heard).toEqual([expected, '0\t0\t{"x":1}']);
    });

    it.each([
      ["short", { postings: postings({ ann: by(50, 101), bob: by(1) }) }],
      ["conflict", { expect: [["a", "1", "2"]] }],
      ["conflict", { expect: [["a", "1", null]] }],
      ["conflict", { expect: [["a", "absent", "1"]] }],
      ["fenced", { lease: { table: "t", fence: 7 } }],
    ])("writes and publishes nothing when the outcome is %s", async (outcome, guard) => {
      const heard = [];
      await store.messages.subscribe("news", (message) => heard.push(message));
      await commit({ postings: postings({ ann: by(100) }), put: [["a", "1", "1"]] });
      const before = await dump(store.storage.contents(ROOM));
      const result = await commit({
        drop: ["a"],
        put: [["b", "1", "1"]],
        append: [["log", "1"]],
        publish: [["news", "no"]],
        ...guard,
      });
      expect(result.outcome).toBe(outcome);
      if (outcome === "short")
        expect([...result.accounts]).toEqual([["ann", expect.objectContaining({ balance: 100 })]]);
      expect(await dump(store.storage.contents(ROOM))).toEqual(before);
      await store.messages.publish("news", "last");
      await expect.poll(() => heard).toEqual(["last"]);
    });

    it("lets only as many racing debits through as the balance covers", async () => {
      await commit({ postings: postings({ ann: by(1000) }) });
      const results = await Promise.all(
        Array.from({ length: 50 }, () => commit({ postings: postings({ ann: by(-300, 300) }) })),
      );
      expect(results.filter(({ outcome }) => outcome === "done")).toHaveLength(3);
    });

    it("takes a commit for ten thousand players", async () => {
      const names = Array.from({ length: 10_000 }, (_, index) => `p${index}`);
      const result = await commit({
        postings: new Map(names.map((name) => [name, by(1)])),
        put: names.map((name) => ["slips", name, "{}"]),
      });
      expect([result.accounts.size, (await store.storage.all(ROOM, "slips")).size]).toEqual([10_000, 10_000]);
    });

    it("gives a table to one live node, and fences every earlier claim", async () => {
      await store.leases.heartbeat("a", 60_000, 0, store.shards.of(ROOM));
      await store.leases.heartbeat("b", 60_000, 0, store.shards.of(ROOM));
      const first = await store.leases.claim("t", "a");
      expect(await store.leases.claim("t", "b")).toBeNull();
      const again = await store.leases.claim("t", "a");
      expect((await commit({ lease: first })).outcome).toBe("fenced");
      await store.leases.release(first, 0);
      expect((await commit({ lease: again })).outcome).toBe("done");

      await store.leases.heartbeat("a", 0, 0, store.shards.of(ROOM));
      expect(await store.leases.heartbeat("b", 60_000, 0, store.shards.of(ROOM))).toMatchObject({
        nodes: ["b"],
        owners: new Map([["t", "a"]]),
      });
      const taken = await store.leases.claim("t", "b");
      expect((await commit({ lease: again })).outcome).toBe("fenced");
      await store.leases.release(taken, 0);
      expect((await commit({ lease: taken })).outcome).toBe("fenced");
      expect((await store.leases.heartbeat("b", 60_000, 0, store.shards.of(ROOM))).owners.size).toBe(0);
    });

    it("keeps a table due from its claim until it is released, and then until its time", async () => {
      const { leases } = store;
      const dueAt = async (now) => (await leases.heartbeat("a", 60_000, now, store.shards.of(ROOM))).due.sort();
      await leases.wake(["woken"]);
      const [later, never] = [await leases.claim("later", "a"), await leases.claim("never", "a")];
      await leases.claim("crashed", "a");
      await leases.release(later, 5_000);
      await leases.release(never, Infinity);
      expect(await dueAt(4_999)).toEqual(["crashed", "woken"]);
      await store.close();
      store = await open();
      expect((await store.leases.heartbeat("a", 60_000, 5_000, store.shards.of(ROOM))).due.sort()).toEqual([
        "crashed",
        "later",
        "woken",
      ]);
    });

    it("hears a channel that is dropped and taken up again at once, and each message only once", async () => {
      const heard = [];
      await store.messages.subscribe("news", () => heard.push("old listener"));
      store.messages.unsubscribe("news");
      await store.messages.subscribe("news", (message) => heard.push(message));
      await store.messages.publish("news", "1");
      await store.messages.publish("news", "2");
      await expect.poll(() => heard).toEqual(["1", "2"]);
    });

    it("keeps everything across a reopening", async () => {
      await commit({ postings: postings({ ann: by(5) }), put: [["a", "1", "1"]], append: [["log", "1"]] });
      await store.close();
      const { docs, lines } = await dump((await open()).storage.contents(ROOM));
      expect(docs.sort()).toEqual([
        ["a", "1", "1"],
        ["accounts", "ann", "[5,0,0,1,0,0]"],
      ]);
      expect(lines).toEqual([["log", 0, "1"]]);
    });
  });
}
