import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { applyFrame, isRetryable } from "../../shared/src/index.ts";
import { cleanUp, freePort, launch, onCleanUp, ROOT } from "../support/processes.ts";
import { startRedis } from "../support/redis.ts";
import { startReplicated } from "../support/redis-cluster.ts";
import { startServer } from "../support/server.ts";
import { decodeEvent, openColyseus, openSocketIo, openWebSocket } from "./light-client.ts";
import { giveShares } from "./shares.ts";

const HERE = join(ROOT, "test/bench");
const PROBED = {
  nodeArgs: ["--v8-pool-size=0", "--expose-gc", "--import", join(HERE, "probe.js")],
  stdio: ["pipe", "pipe", "pipe", "ipc"],
};

/** Makes `count` of something, a hundred at a time. */
export async function many(count, make) {
  const made = [];
  while (made.length < count) {
    made.push(
      ...(await Promise.all(
        Array.from({ length: Math.min(100, count - made.length) }, (_, n) => make(made.length + n)),
      )),
    );
  }
  return made;
}

export const STORES = ["SQLite", "Redis"];

/** Both at once, for work that mostly waits or that is not timed. */
export async function onBothStores(work) {
  const failed = (await Promise.allSettled(STORES.map(work))).find(({ status }) => status === "rejected");
  await cleanUp();
  if (failed) throw failed.reason;
}

export async function until(test) {
  const giveUpAt = Date.now() + 300_000;
  while (!test()) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${test}`);
    await sleep(1);
  }
}

function withProbe(server) {
  const probe = async (kind) => {
    server.process.child.send({ probe: kind });
    return (await once(server.process.child, "message"))[0];
  };
  return Object.assign(server, { cpuMs: async () => (await probe("cpu")).cpuMs, memory: () => probe("memory") });
}

function closedAtEnd(client) {
  onCleanUp(client.close);
  return client;
}

/** Sends a command until it is taken, as the protocol allows. */
export async function insist(client, name, payload) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const answer = await client.ask(name, payload);
    if (answer.ok) return answer;
    if (!isRetryable(answer.error.code)) throw new Error(answer.error.message);
  }
  throw new Error(`${name} was never taken`);
}

export async function cpuMsOf(redis) {
  const used = (await redis.command("INFO", "cpu")).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm);
  return [...used].reduce((sum, [, seconds]) => sum + 1000 * seconds, 0);
}

const REDIS_FOR = { Redis: startRedis, "Redis with a replica": async () => (await startReplicated()).primary };

/** The real server, on SQLite or on a Redis that syncs every write. */
export async function startOurs(store = "SQLite", options = {}) {
  const redis = await REDIS_FOR[store]?.();
  const server = withProbe(await startServer({ redis: redis?.url, ...PROBED, ...options }));
  server.redis = redis;
  let lastId = 0;
  server.join = async (table, role, { token, key, shares, onEvent } = {}) => {
    const client = closedAtEnd(await openSocketIo(server.port, { token }));
    if (onEvent) client.onEvent = onEvent;
    client.joined = await insist(client, "table:join", { table, role, key, shares });
    client.bet = (round, bets) => insist(client, "bet:set", { id: `b${++lastId}`, table, round, bets, rev: lastId });
    return client;
  };
  /** A dealer, which alone among the benchmark's clients decodes its frames. */
  server.deal = async (table) => {
    // Frames can arrive in the same read as the join's answer.
    const early = [];
    const onEvent = (payload) => early.push(Buffer.from(payload));
    const dealer = await server.join(table, "dealer", { key: server.adminKey, onEvent });
    Object.assign(dealer, { view: dealer.joined.view, frames: [], onFrame: () => {} });
    dealer.onEvent = (payload) => {
      const [name, frame] = decodeEvent(payload);
      if (name !== "table:events") return;
      dealer.frames.push(frame);
      dealer.onFrame(frame);
      dealer.view = applyFrame(dealer.view, frame);
    };
    for (const payload of early) dealer.onEvent(payload);
    dealer.advance = async () => {
      const { round, phase, step } = dealer.view;
      await insist(dealer, "dealer:advance", { id: `d${step}`, table, round, phase });
      await until(() => dealer.view.step > step);
    };
    dealer.advanceTo = async (phase) => {
      while (dealer.view.phase !== phase) await dealer.advance();
    };
    return dealer;
  };
  server.openTable = async (spec) => server.deal((await server.newTable({ mode: "dealer", seats: null, ...spec })).id);
  server.seat = (table, players) => many(players.length, (index) => server.join(table, "player", players[index]));
  server.seatSharing = (table, players, manner) =>
    many(players.length, async (index) =>
      giveShares(await server.join(table, "player", { ...players[index], shares: true }), manner),
    );
  server.newPlayers = (count) => many(count, () => server.newPlayer());
  return server;
}

const PEERS = {
  "bare ws": [
    "ws.js",
    async (port) => {
      const client = { onEvent: () => {} };
      return Object.assign(client, await openWebSocket(port, "/", (payload) => client.onEvent(payload)));
    },
  ],
  "Socket.IO": [
    "socket-io.js",
    async (port) => {
      const client = await openSocketIo(port);
      await client.ask("table:join", { table: "table" });
      return client;
    },
  ],
  Colyseus: ["colyseus.js", openColyseus],
};

export const PEER_NAMES = Object.keys(PEERS);

export async function startPeer(name, env = {}) {
  const [file, open] = PEERS[name];
  const port = await freePort();
  const started = launch(process.execPath, [...PROBED.nodeArgs, join(HERE, "peers", file)], {
    stdio: PROBED.stdio,
    env: { PORT: port, ...env },
  });
  await started.printed(/ready/);
  return withProbe({
    process: started,
    tell: (message) => started.child.send(message),
    join: async () => closedAtEnd(await open(port)),
  });
}
