import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";

let server = null;
beforeAll(async () => {
  server = await embedServer();
});
afterAll(cleanUp);

async function roomOf(guests) {
  const room = await openRoom(server, {}, null);
  for (let count = 0; count < guests; count++) {
    await server.ok("POST", room.route("/guests"), { bearer: (await server.newPlayer(`Guest ${count}`)).token });
  }
  return room;
}

describe("a tournament", () => {
  it("plays itself out with nobody connected, at a table that then closes too", async () => {
    const room = await roomOf(9);
    const timing = { bettingMs: 1, cardMs: 0, resultMs: 0 };
    await room.newTable({ timing });
    await room.host("POST", "/contests", { rounds: 2, heats: { seats: 4, advance: 2, inTurn: true } });
    await room.host("POST", "/tables?forContest=1", { name: "Extra", timing });
    await expect.poll(async () => (await room.get("/contests/1")).state).toBe("ended");
    const { stages, standings } = await room.get("/contests/1");
    expect(stages.map(({ heats }) => heats.map(({ seats }) => seats.length))).toEqual([[3, 3, 3], [3, 3], [4]]);
    expect(standings.map(({ rank }) => rank)).toEqual([1, 2, 2, 2, 5, 5, 7, 7, 7]);
    await expect.poll(async () => (await room.host("GET", "/tables")).length).toBe(1);
    expect(await room.get("/contests/1/results.csv")).toMatch(/"final: outcome"\r\n1,.*,9975,"won by lot"\r\n/);
  });
});
