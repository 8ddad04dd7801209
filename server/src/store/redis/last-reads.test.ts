import { expect, it, vi } from "vitest";
import { StoreUnavailable } from "../store.ts";
import { LastReads } from "./last-reads.ts";

it("serves no copy in a second outage whose change was lost with the shard in the first", async () => {
  const stored = new Map(Array.from({ length: 1_200 }, (_, index) => [`player ${index}`, "as it was"]));
  const refs = [...stored.keys()].map((key) => ["players", key]);
  const shard = { isDown: false, reads: 0 };
  const read = async (asked) => {
    if (shard.isDown) throw new StoreUnavailable("down");
    shard.reads += asked.length;
    return asked.map(([, key]) => stored.get(key) ?? null);
  };
  const lastReads = new LastReads({ subscribe() {}, hearsBroadcasts: true, broadcastEpoch: 0 }, read);
  const setDown = (isDown) => {
    shard.isDown = isDown;
    lastReads.noteHeartbeat(!isDown);
  };
  await lastReads.get(refs);

  stored.set("player 1", "replaced");
  stored.delete("player 2");
  setDown(true);
  setDown(false);
  await vi.waitFor(() => expect(shard.reads).toBe(2 * refs.length));
  setDown(true);
  expect(await lastReads.get([refs[0], refs[1], refs.at(-1)])).toEqual(["as it was", "replaced", "as it was"]);
  await expect(lastReads.get([refs[2]])).rejects.toThrow(StoreUnavailable);
});
