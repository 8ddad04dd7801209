import { createReadStream } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LOBBY_PAGE_SIZE } from "../../../shared/src/index.ts";
import { tableId, tokenOf, writeLongEvening } from "../../support/format-1.ts";
import { BIN, cleanUp, launch, onCleanUp, ROOT, run, tempDir } from "../../support/processes.ts";
import { seededRandom } from "../../support/random.ts";
import { startRedis } from "../../support/redis.ts";
import { releasedBin } from "../../support/release.ts";
import { startServer } from "../../support/server.ts";
import { flagsOf } from "../../support/server-calls.ts";
import { openSocketIo } from "../light-client.ts";
import { percentile } from "../report.ts";
import { cpuMsOf, insist, many, onBothStores, STORES, startOurs } from "../servers.ts";

// Whether cost follows use: each piece of work at its usual size and at ten times that, on a store made up for it.

const PEAK = ["--import", join(ROOT, "test/bench/peak-memory.js")];

const count = (number) => number.toLocaleString("en-US");

async function backupOf(size) {
  const file = join(tempDir(), "evening.jsonl");
  await writeLongEvening(file, size);
  return file;
}

async function emptyStore(store) {
  const redis = store === "Redis" ? await startRedis() : null;
  const location = redis ? { redis: redis.url } : { data: tempDir() };
  return { redis, location, flags: flagsOf(location) };
}

async function succeed(args) {
  const { code, stderr } = await run(process.execPath, args);
  if (code !== 0) throw new Error(stderr);
  return stderr;
}

async function serverWith(store, backup) {
  const { redis, location, flags } = await emptyStore(store);
  await succeed([BIN, "import", backup, ...flags]);
  const server = await startOurs("SQLite", location);
  return Object.assign(server, { allCpuMs: async () => (await server.cpuMs()) + (redis ? await cpuMsOf(redis) : 0) });
}

/** For each store, a server with each of these backups. Those that are not being measured lie idle. */
async function serversWith(contents) {
  const backups = await Promise.all(contents.map(backupOf));
  const serversOn = (store) => Promise.all(backups.map((backup) => serverWith(store, backup)));
  return Promise.all(STORES.map(async (store) => [store, await serversOn(store)]));
}

function compare(report, name, sizes, figures) {
  const names = sizes.map((size) => `${name}, at ${count(size)}`);
  for (const [index, figure] of figures.entries()) report.add(names[index], figure);
  report.ratio(`${name}, ten times ÷ usual`, names[1], names[0]);
}

/** The median time of each server's work, taking turns so that both meet the same noise. */
async function medianTimes(servers, repeats, work) {
  const times = servers.map(() => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [index, server] of servers.entries()) {
      const startedAt = performance.now();
      await work(server, index);
      times[index].push(performance.now() - startedAt);
    }
  }
  return times.map((each) => percentile(each, 0.5));
}

export async function standings(report) {
  const sizes = [10_000, 100_000];
  const random = seededRandom("standings");
  for (const [store, servers] of await serversWith(sizes.map((guests) => ({ guests, slips: 2 * guests })))) {
    const cursors = ["", ""];
    const reads = {
      Standings: (server) => server.ok("GET", "/api/rooms/main/standings"),
      "The released leaderboard": (server) => server.ok("GET", "/api/leaderboard"),
      "A guest's own rank": (server, index) =>
        server.ok("GET", "/api/rooms/main/me", { bearer: tokenOf(random.between(0, sizes[index] - 1)) }),
      async "A page of the host's list"(server, index) {
        const { next } = await server.admin("GET", `/api/rooms/main/guests?limit=50${cursors[index]}`);
        cursors[index] = next ? `&before=${next}` : "";
      },
    };
    for (const [name, read] of Object.entries(reads))
      compare(report, `${name}, ms: ${store}`, sizes, await medianTimes(servers, 1_000, read));
  }
  await cleanUp();
}

export async function idle(report) {
  const sizes = [500, 5_000];
  const SECONDS = 20;
  const started = new Map(await serversWith(sizes.map((tables) => ({ guests: 2, slips: 1, slipsARound: 1, tables }))));
  for (const [store, servers] of started) {
    const restart = async (server, index) => {
      await server.restart("SIGTERM");
      await server.admin("PATCH", `/api/tables/${tableId(sizes[index] - 1)}`, { name: "Last" });
    };
    compare(report, `Start-up, ms: ${store}`, sizes, await medianTimes(servers, 5, restart));
  }
  await onBothStores(async (store) => {
    const servers = started.get(store);
    // A new process compiles and collects for a while.
    await sleep(10_000);
    const cpuMs = () => Promise.all(servers.map((server) => server.allCpuMs()));
    const before = await cpuMs();
    await sleep(SECONDS * 1_000);
    const used = (await cpuMs()).map((after, index) => (after - before[index]) / SECONDS);
    compare(report, `An idle second, CPU ms: ${store}`, sizes, used);
  });
}

/** Uncompressed, which is the fastest that a reader can pull. */
function download({ url }, path, bearer) {
  return new Promise((resolve, reject) => {
    get(url + path, { headers: { authorization: `Bearer ${bearer}` } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${path} answered ${response.statusCode}`));
      response.on("end", resolve).on("error", reject).resume();
    }).on("error", reject);
  });
}

/** Seven bet while 500 tables play, 200 visitors watch them in the lobby, and every long download runs at once. */
export async function readers(report) {
  const [TABLES, VISITORS, MEASURED_MS] = [500, 200, 30_000];
  for (const store of STORES) {
    const ours = await serverWith(
      store,
      await backupOf({ guests: 100_000, slips: 200_000, slipsARound: 5, tables: TABLES }),
    );
    const dealer = await ours.openTable();
    const bettors = await ours.seat(dealer.view.id, await ours.newPlayers(7));
    await dealer.advanceTo("betting");
    for (let table = 1; table < TABLES; table++) await Promise.all([ours.join(tableId(table), "spectator"), sleep(40)]);
    let updates = 0;
    await many(VISITORS, async (index) => {
      const visitor = Object.assign(await openSocketIo(ours.port), { onEvent: () => updates++ });
      onCleanUp(visitor.close);
      await insist(visitor, "lobby:watch", { page: 1 + (index % Math.ceil(TABLES / LOBBY_PAGE_SIZE)) });
    });
    const endsAt = performance.now() + MEASURED_MS;
    const untilTheEnd = async (work) => {
      for (let turn = 0; performance.now() < endsAt; turn++) await work(turn);
    };
    const latencies = [];
    const bet = async (bettor, turn) => {
      const sentAt = performance.now();
      await bettor.bet(1, { banker: 500 + 100 * (turn % 9) });
      latencies.push(performance.now() - sentAt);
      await sleep(100);
    };
    const downloads = [
      ...["rooms/main/me/statement.csv", "tables"].map((path) => [path, tokenOf(0)]),
      ...["players", "standings.csv", "tables"].map((path) => [`admin/${path}`, ours.adminKey]),
    ];
    await Promise.all([
      ...bettors.map((bettor) => untilTheEnd((turn) => bet(bettor, turn))),
      ...downloads.map(([path, bearer]) => untilTheEnd(() => download(ours, `/api/${path}`, bearer))),
    ]);
    report.add(`A bet beside readers, p99 ms: ${store}`, percentile(latencies, 0.99));
    report.add(`A bet beside readers, median ms: ${store}`, percentile(latencies, 0.5));
    report.add(`Lobby updates a visitor: ${store}`, updates / VISITORS);
    await cleanUp();
  }
}

const peakIn = (stderr) => Number(/peak KiB (\d+)/.exec(stderr)[1]) / 1024;

async function peaksAt(store, slips, evening, report) {
  const old = await emptyStore(store);
  await succeed([releasedBin(), "import", evening, ...old.flags]);
  const startedAt = performance.now();
  const server = await startServer({ ...old.location, nodeArgs: PEAK });
  report.add(`The upgrade of ${count(slips)} slips, s: ${store}`, (performance.now() - startedAt) / 1_000);
  await server.stop("SIGTERM");
  const backup = join(tempDir(), "backup.jsonl");
  const peaks = {
    upgrade: peakIn(server.process.output.stderr),
    audit: peakIn(await succeed([...PEAK, BIN, "audit", ...old.flags])),
    export: peakIn(await succeed([...PEAK, BIN, "export", backup, ...old.flags])),
  };
  await old.redis?.stop();
  const { child, exited, output } = launch(process.execPath, [
    ...PEAK,
    BIN,
    "import",
    ...(await emptyStore(store)).flags,
  ]);
  createReadStream(backup).pipe(child.stdin);
  if ((await exited) !== 0) throw new Error(output.stderr);
  return { ...peaks, "piped import": peakIn(output.stderr) };
}

export async function memory(report) {
  const sizes = [100_000, 1_000_000];
  const evenings = await Promise.all(sizes.map((slips) => backupOf({ guests: 5_000, slips })));
  await onBothStores(async (store) => {
    const peaks = [];
    for (const [index, slips] of sizes.entries()) peaks.push(await peaksAt(store, slips, evenings[index], report));
    for (const work of Object.keys(peaks[0])) {
      const figures = peaks.map((each) => each[work]);
      compare(report, `Peak memory of the ${work}, MiB: ${store}`, sizes, figures);
    }
  });
}
