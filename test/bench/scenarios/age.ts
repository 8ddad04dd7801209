import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanUp } from "../../support/processes.ts";
import { percentile } from "../report.ts";
import { onBothStores, startOurs } from "../servers.ts";

/** Plays rounds as fast as they go, each with these slips, and returns the most frames that any of them took. */
async function play(dealer, rounds, bettors = []) {
  let mostFrames = 0;
  for (let played = 0; played < rounds; played++) {
    await dealer.advanceTo("betting");
    const { round, seq } = dealer.view;
    await Promise.all(bettors.map((bettor) => bettor.bet(round, { banker: 500 })));
    await dealer.advanceTo("settlement");
    mostFrames = Math.max(mostFrames, dealer.view.seq - seq + 1);
    dealer.frames.length = 0;
  }
  return mostFrames;
}

/** From starting the process to the first acknowledged command. Returns the time and the new dealer. */
async function restart(ours, table) {
  const times = [];
  let dealer = null;
  for (let repeat = 0; repeat < 5; repeat++) {
    await ours.stop("SIGKILL");
    const startedAt = performance.now();
    await ours.start();
    dealer = await ours.deal(table);
    await dealer.advance();
    times.push(performance.now() - startedAt);
  }
  await dealer.advanceTo("settlement");
  return [percentile(times, 0.5), dealer];
}

/** One table through 10,000 rounds. */
export async function age(report) {
  const ours = await startOurs();
  const young = await ours.openTable();
  await play(young, 100);
  const [early, dealer] = await restart(ours, young.view.id);
  report.add("Restart after 100 rounds, ms", early);
  await play(dealer, 900);
  report.add("Heap after 1,000 rounds, MiB", (await ours.memory()).heapUsed / 2 ** 20);
  report.add("Most frames in a round with no bets", await play(dealer, 9_000));
  report.add("Heap after 10,000 rounds, MiB", (await ours.memory()).heapUsed / 2 ** 20);
  report.add("Restart after 10,000 rounds, ms", (await restart(ours, young.view.id))[0]);
  report.ratio("Restart, 10,000 ÷ 100", "Restart after 10,000 rounds, ms", "Restart after 100 rounds, ms");
  await cleanUp();
}

async function sizeOf({ data, redis }) {
  if (!redis) return statSync(join(data, "baccarat.db")).size;
  return Number(/^used_memory_dataset:(\d+)/m.exec(await redis.command("INFO", "memory"))[1]);
}

/** What a round adds to each store, with no bets and with seven. */
export async function storage(report) {
  const ROUNDS = 500;
  await onBothStores(async (store) => {
    const ours = await startOurs(store);
    const size = async () => {
      await ours.restart("SIGTERM");
      return sizeOf(ours);
    };
    const { id } = (await ours.openTable()).view;
    const players = await ours.newPlayers(7);
    await play(await ours.deal(id), 20, await ours.seat(id, players));
    for (const count of [0, 7]) {
      const before = await size();
      await play(await ours.deal(id), ROUNDS, await ours.seatSharing(id, players.slice(0, count)));
      report.add(`Bytes a round with ${count} slips: ${store}`, ((await size()) - before) / ROUNDS);
    }
  });
}

/** Seven play twenty rounds a second, and ten seconds of them are kept. */
export async function pruning(report) {
  await onBothStores(async (store) => {
    const ours = await startOurs(store, { args: ["--keep-days", (10 / 86_400).toFixed(9)] });
    const dealer = await ours.openTable();
    const bettors = await ours.seat(dealer.view.id, await ours.newPlayers(7));
    const names = [600, 1_800].map((rounds) => `KiB stored after ${rounds} rounds, with pruning: ${store}`);
    for (const [index, rounds] of [600, 1_200].entries()) {
      for (let round = 0; round < rounds; round++) await Promise.all([play(dealer, 1, bettors), sleep(50)]);
      report.add(names[index], (await sizeOf(ours)) / 1024);
    }
    report.ratio(`Stored with pruning, 1,800 ÷ 600 rounds: ${store}`, names[1], names[0]);
  });
}
