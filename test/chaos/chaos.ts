import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chooseSlip } from "../../server/src/bots/bots.ts";
import { Eyewitness } from "../support/eyewitness.ts";
import { baccarat } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";
import { startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";

const TABLES = ["mini", "classic", "golden-frog", "ez", "no-commission", "mini"];
const TIMING = { bettingMs: 1500, cardMs: 250, resultMs: 250, seatHoldMs: 3_600_000 };
const START = 1_000_000;

/** Each fault ends with everything running again. The pauses are the faults themselves, not waits for a result. */
const FAULTS = {
  kill: ({ node }) => node.restart("SIGKILL"),
  redeploy: ({ node }) => node.restart("SIGTERM"),
  async freeze({ node, random }) {
    node.process.child.kill("SIGSTOP");
    await sleep(random.between(1000, 5000));
    node.process.child.kill("SIGCONT");
  },
  async redisRestart({ redis, random }) {
    await redis.stop("SIGKILL");
    await sleep(random.between(0, 1500));
    await redis.start();
  },
};

async function startBot(node, table, player, { witness, random, errors }) {
  const bot = await node.connect(table, "player", { token: player.token });
  const pending = new Set();
  let round = 0;
  let rev = 0;
  const bet = async (forRound) => {
    await sleep(random.between(0, TIMING.bettingMs));
    const { view, you } = bot.state;
    if (view.round !== forRound || view.closed) return;
    const bets = chooseSlip(view.offers, you.balance, random.next);
    const slip = witness.sent(player.id, table, forRound, ++rev, bets);
    witness.answered(slip, await bot.send("bet:set", { bets, rev: slip.rev }));
  };
  bot.subscribe(({ view }) => {
    try {
      witness.saw(table, view.round, view.hands);
    } catch (error) {
      errors.push(error);
    }
    if (view.phase !== "betting" || view.round === round) return;
    round = view.round;
    for (let slips = random.between(1, 2); slips > 0; slips--) {
      const work = bet(round).catch((error) => errors.push(error));
      pending.add(work);
      work.then(() => pending.delete(work));
    }
  });
  return { finished: () => Promise.all(pending) };
}

/** Repeats a request until the cluster has recovered enough to answer it. */
async function insist(request) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      if (attempt === 300) throw error;
      await sleep(100);
    }
  }
}

async function historyOf(node, { token }) {
  const history = [];
  for (let before = ""; before !== null; ) {
    const { items, next } = await node.ok("GET", `/api/me/history?limit=200${before}`, { bearer: token });
    history.push(...items);
    before = next === null ? null : `&before=${next}`;
  }
  return history;
}

/** Bots bet on three nodes while these and Redis are killed and frozen. Throws unless every guarantee held. */
export async function runChaos({ seed, bots: botCount, faults: faultCount, log = () => {} }) {
  const startedAt = Date.now();
  const random = seededRandom(`faults ${seed}`);
  const redis = await startRedis();
  const nodes = await Promise.all([0, 1, 2].map(() => startServer({ redis: redis.url })));
  const [first] = nodes;
  const tables = [];
  for (const variant of TABLES)
    tables.push((await first.newTable({ variant, seats: null, decks: 2, timing: TIMING })).id);

  const scene = { witness: new Eyewitness(), random: seededRandom(`bots ${seed}`), errors: [] };
  const players = [];
  const bots = [];
  for (let index = 0; index < botCount; index++) {
    const player = await first.newPlayer(`Bot ${index}`);
    players.push(player);
    // One in five plays two tables, through two nodes, from one balance.
    for (const offset of index % 5 === 0 ? [0, 1] : [0]) {
      const node = nodes[(Math.floor(index / tables.length) + offset) % nodes.length];
      bots.push(await startBot(node, tables[(index + offset) % tables.length], player, scene));
    }
  }

  const faults = {};
  // Each kind once at first, so that a short run meets them all. A redeploy is gentle, so it does not count.
  const unmet = Object.keys(FAULTS);
  for (let count = 0; count < faultCount; ) {
    const kind =
      unmet.shift() ??
      random.pick(["kill", "kill", "kill", "freeze", "freeze", "redisRestart", "redisRestart", "redeploy"]);
    faults[kind] = (faults[kind] ?? 0) + 1;
    if (kind !== "redeploy") count++;
    log(`${count}/${faultCount} ${kind}; ${scene.witness.acknowledged} slips acknowledged`);
    await FAULTS[kind]({ node: random.pick(nodes), redis, random });
    await sleep(random.between(200, 2500));
    for (const node of nodes)
      assert.equal(node.process.child.exitCode, null, `a node crashed:\n${node.process.output.stderr}`);
    assert.deepEqual(scene.errors, []);
  }

  const views = {};
  for (const id of tables) {
    views[id] = await insist(async () => {
      await first.call("DELETE", `/api/tables/${id}`, { bearer: first.adminKey });
      const view = await first.view(id);
      assert.ok(view.closed, "a table would not close");
      return view;
    });
  }
  await Promise.all(bots.map((bot) => bot.finished()));
  assert.deepEqual(scene.errors, []);

  let slipsPaid = 0;
  for (const player of players) {
    const history = await historyOf(first, player);
    const net = scene.witness.checkHistory(player.id, history, (table) => views[table].offers);
    const { balance, staked } = await first.me(player);
    assert.deepEqual({ balance, staked }, { balance: START + net, staked: 0 });
    slipsPaid += history.length;
  }
  const audit = await baccarat(["audit", "--redis", redis.url]);
  assert.equal(audit.code, 0, audit.stderr);
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  return {
    seed,
    seconds,
    faults,
    slipsAcknowledged: scene.witness.acknowledged,
    slipsPaid,
    audit: audit.stdout.trim(),
  };
}
