import { expect, it } from "vitest";
import { SlotMap } from "./slot-map.ts";

const thirds = (...primaries) => primaries.map((primary, index) => [index * 5_462, index * 5_462 + 5_461, primary]);

it("names each shard after a partition that lies on it, even one with a single slot", () => {
  const map = new SlotMap([
    [0, 0, "tiny"],
    [1, 9_000, "a"],
    [9_001, 16_383, "b"],
  ]);
  expect([map.names[0], map.names.map((name) => map.addressOf(name)).sort()]).toEqual(["server", ["a", "b", "tiny"]]);
  expect(map.addressOf(map.shardOf("main"))).toBe(map.primaryOf("baccarat:{main}:docs"));
});

it("keeps each room's shard through a failover, and through the hole that one leaves", () => {
  const before = new SlotMap(thirds("a", "b", "c"));
  const during = new SlotMap(
    thirds("a", "b", "c").filter(([, , primary]) => primary !== before.addressOf("main")),
    before,
  );
  const after = new SlotMap(thirds("d", "e", "f"), during);
  expect(during.primaryOf("main")).toBeUndefined();
  for (const map of [during, after])
    expect([map.names, map.shardOf("main")]).toEqual([before.names, before.shardOf("main")]);
});
