import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { cleanUp, onCleanUp, tempDir } from "../../../test/support/processes.ts";
import { REDIS_SERVER, startRedis } from "../../../test/support/redis.ts";
import { openStore } from "./open.ts";

const by = (balance, needs = 0) => ({ balance, staked: 0, net: 0, needs });
const postings = (entries) => new Map(Object.entries(entries));

for (const kind of ["SQLite", "Redis"]) {
  describe.skipIf(kind === "Redis" && !REDIS_SERVER)(`the store contract, on ${kind}`, () => {
    let location: object;
    let store: object;
    const open = async () => {
      const opened = await openStore(location, "write");
      let isOpen = true;
      const close = opened.close.bind(opened);
      opened.close = async () => {
        if (isOpen) await close();
        isOpen = false;
      };
      onCleanUp(opened.close);
      return opened;
    };
    beforeEach(async () => {
      location = { data: tempDir(), redis: kind === "Redis" ? (await startRedis()).url : undefined };
      store = await open();
    });
    afterEach(cleanUp);

    it("puts, reads, deletes and drops documents, keeping any text as it is", async () => {
      const odd = JSON.stringify({ text: "李雷 🎲 \u0000 \ud800 \"'; DROP TABLE docs; --", big: 2 ** 53 - 1 });
      await store.commit({
        put: [
          ["a", "1", odd],
          ["a", '"é"', "17"],
          ["a", "gone", "{}"],
          ["b", "1", "[]"],
        ],
      });
      await store.commit({
        put: [
          ["a", "gone", null],
          ["b", "2", "true"],
        ],
        drop: ["b"],
      });
      expect(await store.get(["a", "1"], ["a", "gone"], ["b", "1"], ["b", "2"], ["c", "1"])).toEqual([
        odd,
        null,
        null,
        "true",
        null,
      ]);
      expect(await store.all("a")).toEqual(
        new Map([
          ["1", odd],
          ['"é"', "17"],
        ]),
      );
      expect(await store.get()).toEqual([]);
    });

    it("appends to logs in order, and reads any part of them", async () => {
      await store.commit({
        append: [
          ["log", "0"],
          ["other", "9"],
          ["log", "1"],
        ],
      });
      await store.commit({ append: [["log", '{"n":2}']] });
      expect([await store.length("log"), await store.length("none")]).toEqual([3, 0]);
      expect(await store.slice("log", 1, 99)).toEqual(["1", '{"n":2}']);
      expect(await store.slice("log", 0, 0)).toEqual([]);
    });

    it("moves balances by deltas, exactly, and stamps them into values", async () => {
      const heard = [];
      await store.subscribe("news", (message) => heard.push(JSON.parse(message)));
      await store.commit({ postings: postings({ ann: by(9_000_000_000_000_001), house: by(-9_000_000_000_000_001) }) });
      const stamped = { json: '{"x":1}', stamp: "ann" };
      const result = await store.commit({
        postings: postings({ ann: { balance: -2, staked: 2, net: -5, needs: 2 } }),
        put: [["a", "1", stamped]],
        append: [["log", stamped]],
        publish: [
          ["news", stamped],
          ["news", { ...stamped, stamp: "nobody" }],
        ],
      });
      const expected = { x: 1, balance: 8_999_999_999_999_999, balanceVersion: 2 };
      expect(result.accounts.get("ann")).toEqual({ balance: expected.balance, staked: 2, net: -5, version: 2 });
      expect([...(await store.get(["a", "1"])), ...(await store.slice("log", 0, 1))].map(JSON.parse)).toEqual([
        expected,
        expected,
      ]);
      await expect.poll(() => heard).toEqual([expected, { x: 1, balance: 0, balanceVersion: 0 }]);
    });

    it.each([
      ["short", { postings: postings({ ann: by(50, 101), bob: by(1) }) }],
      ["conflict", { expect: [["a", "1", "2"]] }],
      ["conflict", { expect: [["a", "1", null]] }],
      ["conflict", { expect: [["a", "absent", "1"]] }],
      ["fenced", { lease: { table: "t", fence: 7 } }],
    ])("writes and publishes nothing when the outcome is %s", async (outcome, guard) => {
      const heard = [];
      await store.subscribe("news", (message) => heard.push(message));
      await store.commit({ postings: postings({ ann: by(100) }), put: [["a", "1", "1"]] });
      const before = await store.snapshot();
      const result = await store.commit({
        drop: ["a"],
        put: [["b", "1", "1"]],
        append: [["log", "1"]],
        publish: [["news", "no"]],
        ...guard,
      });
      expect(result.outcome).toBe(outcome);
      if (outcome === "short")
        expect([...result.accounts]).toEqual([["ann", expect.objectContaining({ balance: 100 })]]);
      expect(await store.snapshot()).toEqual(before);
      await store.publish("news", "last");
      await expect.poll(() => heard).toEqual(["last"]);
    });

    it("lets only as many racing debits through as the balance covers", async () => {
      await store.commit({ postings: postings({ ann: by(1000) }) });
      const results = await Promise.all(
        Array.from({ length: 50 }, () => store.commit({ postings: postings({ ann: by(-300, 300) }) })),
      );
      expect(results.filter(({ outcome }) => outcome === "done")).toHaveLength(3);
    });

    it("takes a commit for ten thousand players", async () => {
      const names = Array.from({ length: 10_000 }, (_, index) => `p${index}`);
      const result = await store.commit({
        postings: new Map(names.map((name) => [name, by(1)])),
        put: names.map((name) => ["slips", name, "{}"]),
      });
      expect([result.accounts.size, (await store.all("slips")).size]).toEqual([10_000, 10_000]);
    });

    it("gives a table to one live node, and fences every earlier claim", async () => {
      await store.heartbeat("a", 60_000);
      await store.heartbeat("b", 60_000);
      const first = await store.claim("t", "a");
      expect(await store.claim("t", "b")).toBeNull();
      const again = await store.claim("t", "a");
      expect((await store.commit({ lease: first })).outcome).toBe("fenced");
      await store.release(first);
      expect((await store.commit({ lease: again })).outcome).toBe("done");

      await store.heartbeat("a", 0);
      expect(await store.heartbeat("b", 60_000)).toMatchObject({ nodes: ["b"], owners: new Map([["t", "a"]]) });
      const taken = await store.claim("t", "b");
      expect((await store.commit({ lease: again })).outcome).toBe("fenced");
      await store.release(taken);
      expect((await store.commit({ lease: taken })).outcome).toBe("fenced");
      expect((await store.heartbeat("b", 60_000)).owners.size).toBe(0);
    });

    it("hears a channel that is dropped and taken up again at once, and each message only once", async () => {
      const heard = [];
      await store.subscribe("news", () => heard.push("old listener"));
      store.unsubscribe("news");
      await store.subscribe("news", (message) => heard.push(message));
      await store.publish("news", "1");
      await store.publish("news", "2");
      await expect.poll(() => heard).toEqual(["1", "2"]);
    });

    it("keeps everything across a reopening", async () => {
      await store.commit({ postings: postings({ ann: by(5) }), put: [["a", "1", "1"]], append: [["log", "1"]] });
      await store.close();
      const { docs, logs } = await (await open()).snapshot();
      expect(docs.sort()).toEqual([
        ["a", "1", "1"],
        ["accounts", "ann", "[5,0,0,1]"],
      ]);
      expect(logs).toEqual([["log", 1]]);
    });
  });
}
