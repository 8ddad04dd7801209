import assert from "node:assert/strict";
import { openRoom, playRound } from "./rooms.ts";
import { eventually, START } from "./stock-client.ts";

/** A room with a table of real cards, a dealer on one node and a seated player on another. */
export async function openPlayedRoom(cluster, [first, second = first], shard) {
  let room = await openRoom(first, {}, null);
  while (shard && (await cluster.shardOf(room.id))[0] !== shard) room = await openRoom(first, {}, null);
  const dealer = await room.dealer({ timing: { seatHoldMs: 3_600_000 } });
  const ann = await room.seat(dealer, "Ann", second);
  let won = 0;
  const played = {
    room,
    dealer,
    ann,
    /** Returns once a bet has been taken and its winnings are on the player's socket. */
    async play() {
      await playRound(played.dealer, [played.ann, { player: 500 }]);
      won += 500;
      await eventually(() => assert.equal(played.ann.heard("you:update").at(-1).balance, START + won));
    },
    isToldAvailable: () => played.ann.heard("table:status").at(-1)?.available ?? true,
  };
  // As the protocol asks of a client, since frames may have been missed.
  for (const client of [dealer, ann])
    client.socket.on("table:status", ({ available }) => available && client.join(...client.joinedAs).catch(() => {}));
  return played;
}
