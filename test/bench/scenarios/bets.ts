import { cleanUp } from "../../support/processes.ts";
import { percentile } from "../report.ts";
import { many, startOurs, startPeer } from "../servers.ts";

const BETTORS = 500;
const [WARM_UP_MS, MEASURED_MS] = [2_000, 5_000];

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
  await betFor(WARM_UP_MS);
  latencies.length = 0;
  const [startedAt, cpuBefore] = [performance.now(), await server.cpuMs()];
  await betFor(MEASURED_MS);
  report.add(`Bets a second: ${name}`, (latencies.length * 1000) / (performance.now() - startedAt));
  report.add(`Bet, CPU µs: ${name}`, (((await server.cpuMs()) - cpuBefore) * 1000) / latencies.length);
  report.add(`Bet at saturation, p99 ms: ${name}`, percentile(latencies, 0.99));
  await cleanUp();
}

/** 500 players each send a new slip as soon as the last is acknowledged. */
export async function bets(report) {
  const peer = await startPeer("Socket.IO");
  await measure(report, "Socket.IO storing nothing", peer, await many(BETTORS, peer.join), "table");
  for (const store of ["SQLite", "Redis", "Redis with a replica"]) {
    const ours = await startOurs(store);
    const dealer = await ours.openTable();
    const players = await ours.seat(dealer.view.id, await ours.newPlayers(BETTORS));
    await dealer.advanceTo("betting");
    await measure(report, store, ours, players, dealer.view.id);
    report.ratio(
      `Bets a second, ${store} ÷ Socket.IO`,
      `Bets a second: ${store}`,
      "Bets a second: Socket.IO storing nothing",
    );
  }
}
