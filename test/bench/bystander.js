// One who bets from another address, in a process of their own, so that the load's clients do not delay their clock.
import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";

const { url, table, token, seconds } = JSON.parse(process.argv[2]);
const EVERY_MS = 30;

const extraHeaders = { "x-forwarded-for": "192.0.2.1" };
const socket = io(url, { transports: ["websocket"], auth: { token }, extraHeaders });
const { view } = await socket.emitWithAck("table:join", { table, role: "player" });
console.log("ready");
const startedAt = performance.now();
const bets = [];
// Each is sent at its time, answered or not, so that a stall counts for every bet that it holds up.
for (let sent = 0; sent * EVERY_MS < seconds * 1000; sent++) {
  await sleep(startedAt + sent * EVERY_MS - performance.now());
  const sentAt = performance.now();
  const slip = { id: `b${sent}`, table, round: view.round, bets: { banker: 500 + 100 * (sent % 2) } };
  bets.push(socket.emitWithAck("bet:set", slip).then(({ ok }) => ({ ok, ms: performance.now() - sentAt })));
}
console.log(`answers ${JSON.stringify(await Promise.all(bets))}`);
socket.close();
