import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";

/** Keeps a contest running in each room, and sums what each guest's results came to. */
export function runContests(node, rooms, insist) {
  const numbers = new Map();
  const nets = new Map();
  let ended = 0;
  const route = (room, path = "") => `/api/rooms/${room}/contests${path}`;
  async function start(room) {
    const request = { bearer: node.adminKey, body: {}, headers: { "idempotency-key": randomUUID() } };
    numbers.set(room, (await insist(() => node.ok("POST", route(room), request))).number);
  }
  async function end(room) {
    const path = route(room, `/${numbers.get(room)}`);
    const { standings } = await insist(async () => {
      await node.admin("POST", `${path}/end`);
      const result = await node.admin("GET", `${path}?limit=200`);
      assert.deepEqual([result.state, result.next], ["ended", null]);
      return result;
    });
    for (const { id, net } of standings) nets.set(id, (nets.get(id) ?? 0) + net);
    ended++;
  }
  return {
    startAll: () => Promise.all(rooms.map(start)),
    endAll: () => Promise.all(rooms.map(end)),
    turnOver: (room) => end(room).then(() => start(room)),
    netOf: (guest) => nets.get(guest) ?? 0,
    ended: () => ended,
  };
}
