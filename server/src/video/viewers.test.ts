import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Keys } from "../access/keys.ts";
import { signInMember } from "../access/members.ts";
import { createPlayer } from "../access/players.ts";
import { admit } from "../http/access.ts";
import { rateLimits } from "../limits.ts";
import { enterRoom } from "../rooms/guests.ts";
import { openRoom } from "../rooms/rooms.ts";
import { openTable } from "../rooms/tables.ts";
import { readViewers } from "../store/repositories/viewers.ts";
import { SqliteStore } from "../store/sqlite/store.ts";
import { MediaViewers } from "./media-viewers.ts";
import { Video } from "./video.ts";
import { isStillAdmitted } from "./viewers.ts";

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

/** A site's member and an ordinary guest, each let in to see a table's picture. */
async function club() {
  const [store, limits] = [SqliteStore.inMemory(), rateLimits(0)];
  const services = { store, limits, addressOf: () => "" };
  services.keys = new Keys({ key: "admin", isLong: true }, store, limits.wrongKeys);
  services.video = new Video(services, { trustProxy: ["loopback"] });
  const { id: room } = await openRoom(store, { name: "Club" });
  const { id: table } = await openTable(store, room, { name: "T" });
  const viewerWith = async ({ token }) => {
    const request = { headers: { authorization: `Bearer ${token}` }, params: { table }, socket: {} };
    return (await admit(services, "viewer", request)).viewer;
  };
  const ann = await signInMember(services, room, "ann", { name: "Ann" }, async () => {});
  const bob = await createPlayer(store, "Bob");
  await enterRoom(store, room, bob);
  return { services, room, table, expiresAt: ann.expiresAt, ann: await viewerWith(ann), bob: await viewerWith(bob) };
}

it("admits a site's member to a direct picture only until their token expires", async () => {
  const { services, table, expiresAt, ann, bob } = await club();
  const admitted = () => Promise.all([ann, bob].map((viewer) => isStillAdmitted(services, table, viewer)));
  vi.setSystemTime(expiresAt - 1);
  expect(await admitted()).toEqual([true, true]);
  vi.setSystemTime(expiresAt);
  expect(await admitted()).toEqual([false, true]);
});

it("ends their session on the media server then, though that does not answer at first", async () => {
  const { services, room, table, expiresAt, ann, bob } = await club();
  const media = { hasEnded: async () => false, leave: vi.fn().mockRejectedValueOnce(new Error("away")) };
  const viewers = new MediaViewers(services, media);
  for (const [session, { watcher, isMember }] of Object.entries({ ann, bob })) {
    await viewers.add({ session, table, camera: "camera", watcher, isMember });
  }
  await vi.advanceTimersByTimeAsync(expiresAt - Date.now() - 1);
  expect(media.leave).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(media.leave.mock.calls).toEqual(Array(2).fill(["whep", "camera", "ann"]));
  expect(await readViewers(services.store, room, "", 9)).toMatchObject([{ session: "bob" }]);
});
