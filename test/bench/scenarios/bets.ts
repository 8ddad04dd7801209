import { join } from "node:path";
import { cleanUp, tempDir } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { percentile } from "../report.ts";
import { cpuMsOf, many, startOurs, startPeer } from "../servers.ts";

const BETTORS = 500;
const [WARM_UP_MS, MEASURED_MS] = [2_000, 5_000];

const NOTHING = "Socket.IO storing nothing";
const durableOn = (store) => `Socket.IO writing each bet to ${store}`;

async function measure(report, name, server, clients, table) {
  const latencies = [];
  let count = 0;
  const betFor = (ms) => {
    const endsAt = performance.now() + ms;
    return Promise.all(
      clients.map(async (client) => {
        for (let sentAt = performance.now(), own = 0; sentAt < endsAt; sentAt = performance.now()) {
          // Each slip differs from the last, so each moves chips.
          const slip = { id: `bet-${++count}`, table, round: 1, bets: { banker: 500 + 100 * (++own % 9) }, rev: count };
          if ((await client.ask("bet:set", slip)).ok) latencies.push(performance.now() - sentAt);
        }
      }),
    );
  };
  const cpuMs = () => Promise.all([server.cpuMs(), server.redis ? cpuMsOf(server.redis) : 0]);
  await betFor(WARM_UP_MS);
  latencies.length = 0;
  const [cpuBefore, startedAt] = [await cpuMs(), performance.now()];
  await betFor(MEASURED_MS);
  report.add(`Bets a second: ${name}`, (latencies.length * 1000) / (performance.now() - startedAt));
  const [own, redis] = (await cpuMs()).map((after, index) => ((after - cpuBefore[index]) * 1000) / latencies.length);
  report.add(`Bet, CPU µs: ${name}`, own);
  if (server.redis) report.add(`Bet, Redis's CPU µs: ${name}`, redis);
  report.add(`Bet at saturation, p99 ms: ${name}`, percentile(latencies, 0.99));
  await cleanUp();
}

async function measurePeer(report, name, env, redis) {
  const peer = Object.assign(await startPeer("Socket.IO", env), { redis });
  await measure(report, name, peer, await many(BETTORS, peer.join), "table");
}

async function measureOurs(report, store) {
  const ours = await startOurs(store);
  const dealer = await ours.openTable();
  const players = await ours.seat(dealer.view.id, await ours.newPlayers(BETTORS));
  await dealer.advanceTo("betting");
  await measure(report, store, ours, players, dealer.view.id);
}

/** 500 players each send a new slip as soon as the last is acknowledged. */
export async function bets(report) {
  await measurePeer(report, durableOn("SQLite"), { BETS_SQLITE: join(tempDir(), "bets.db") });
  await measureOurs(report, "SQLite");
  await measurePeer(report, NOTHING);
  await measureOurs(report, "Redis");
  const redis = await startRedis();
  await measurePeer(report, durableOn("Redis"), { BETS_REDIS: redis.url }, redis);
  await measureOurs(report, "Redis with a replica");
  for (const [ours, peer, target] of [
    ["SQLite", durableOn("SQLite"), 4.2],
    ["Redis", durableOn("Redis"), 0.75],
    ["SQLite", NOTHING, 0.6],
    ["Redis", NOTHING, 0.5],
    ["Redis with a replica", NOTHING],
  ]) {
    const name = `Bets a second, ${ours} ÷ ${peer}${target ? ` (target: at least ${target})` : ""}`;
    report.ratio(name, `Bets a second: ${ours}`, `Bets a second: ${peer}`);
  }
}
