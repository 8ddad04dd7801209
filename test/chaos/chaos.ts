import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chooseSlip } from "../../server/src/bots/bots.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { openTable } from "../../server/src/rooms/tables.ts";
import { openStore } from "../../server/src/store/open.ts";
import { StoreUnavailable } from "../../server/src/store/store.ts";
import { DECK, heldHand, MAIN, roomOf } from "../../shared/src/index.ts";
import { ClientLog } from "../support/client-log.ts";
import { hostChanges } from "../support/host-changes.ts";
import { baccarat, onCleanUp } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";
import { startServer } from "../support/server.ts";
import { StatementArchive, sumOf } from "../support/statement-archive.ts";
import { runContests } from "./contests.ts";
import { GROUNDS } from "./faults.ts";
import { runTournaments } from "./tournaments.ts";

const VARIANTS = ["mini", "classic", "golden-frog", "ez", "no-commission"];
const TABLES_A_ROOM = 2;
const TIMING = { bettingMs: 1500, cardMs: 250, resultMs: 250, seatHoldMs: 3_600_000 };
const START = 1_000_000;
const FAULTS_AN_AUDIT = 5;
const FAULTS_A_CONTEST = 3;

async function startBot(node, table, player, { clientLog, random, errors, verdicts }) {
  const bot = await node.connect(table, "player", { token: player.token });
  const guest = (await node.ok("GET", `/api/rooms/${roomOf(table)}/me`, { bearer: player.token })).id;
  const pending = new Set();
  let round = 0;
  let rev = 0;
  const bet = async (forRound) => {
    await sleep(random.between(0, TIMING.bettingMs));
    const { view, you } = bot.state;
    if (view.round !== forRound || view.closed) return;
    const bets = chooseSlip(view.offers, you.balance, random.next);
    const slip = clientLog.sent(guest, table, forRound, ++rev, bets);
    clientLog.answered(slip, await bot.send("bet:set", { bets, rev: slip.rev }));
  };
  let heldAt = null;
  const squeeze = (view) => {
    const held = heldHand(view);
    if (held?.holder.id !== guest || heldAt === `${view.step} ${held.side}`) return;
    heldAt = `${view.step} ${held.side}`;
    const does = random.pick(["turn", "turn", "hand back", "nothing"]);
    if (does === "hand back") void bot.send("card:handBack", {});
    for (const position of does === "turn" ? held.positions : []) {
      bot.peel(position, "top", 0.5);
      void bot.send("card:turn", { position });
    }
  };
  bot.subscribe(({ view, fairness }) => {
    squeeze(view);
    if (fairness.verdict) verdicts.set(`${guest} ${table} ${view.round}`, fairness.verdict);
    try {
      clientLog.saw(view);
      assert.deepEqual(fairness.failures, [], `a bot's check failed at ${table}: ${JSON.stringify(fairness)}`);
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
  return { guest, token: player.token, room: roomOf(table), finished: () => Promise.all(pending) };
}

/** Deals whenever the host has taken the table off the clock, or given it real cards. */
async function startDealer(node, table, random) {
  const dealer = await node.connect(table, "dealer", { key: node.adminKey });
  let isOver = false;
  onCleanUp(() => {
    isOver = true;
  });
  const deal = async () => {
    while (!isOver && !dealer.state.view.closed) {
      const { step, phase } = dealer.state.view;
      await sleep(phase === "betting" ? TIMING.bettingMs : 50);
      const { view } = dealer.state;
      if (isOver || view.step !== step || view.deadline !== null) continue;
      await (view.due ? dealer.enterCard(view.due, random.pick(DECK)) : dealer.advance());
    }
  };
  void deal();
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

async function statementOf(node, { room, token }) {
  const lines = [];
  for (let before = ""; before !== null; ) {
    const { items, next } = await node.ok("GET", `/api/rooms/${room}/me/statement?limit=20${before}`, {
      bearer: token,
    });
    lines.push(...items);
    before = next === null ? null : `&before=${next}`;
  }
  return lines;
}

const lastWordsOf = ({ process: { output } }) => output.stdout.slice(-3_000) + output.stderr.slice(-3_000);

async function expectAudit({ storeFlags }) {
  const { code, stderr } = await baccarat(["audit", ...storeFlags]);
  assert.equal(code, 0, stderr);
}

/**
 * Bots bet on three nodes, while these, Redis and the links between them fail, contests and tournaments come and go, the host changes
 * the tables and old records are pruned. Throws unless every guarantee held.
 */
export async function runChaos({
  seed,
  on,
  rooms: roomCount,
  bots: botCount,
  faults: faultCount,
  keepMs = 30_000,
  outageMs = [9_000, 12_000],
  log = () => {},
}) {
  const startedAt = Date.now();
  const random = seededRandom(`faults ${seed}`);
  const ground = await GROUNDS[on]({ outageMs });
  const nodes = await Promise.all(
    [0, 1, 2].map(() =>
      startServer({ ...ground.server, args: [...ground.args, "--keep-days", (keepMs / 86_400_000).toFixed(9)] }),
    ),
  );
  const [first] = nodes;
  const store = await openStore(ground.location, "write");
  onCleanUp(() => store.close());
  const rooms = [MAIN];
  while (rooms.length < roomCount) rooms.push((await openRoom(store, { name: `Room ${rooms.length}` })).id);
  const contests = runContests(first, rooms.slice(1), insist);
  await contests.startAll();
  const tables = [];
  for (let index = 0; index < TABLES_A_ROOM * roomCount; index++) {
    const variant = VARIANTS[index % VARIANTS.length];
    const spec = { name: variant, variant, seats: null, decks: 2, timing: TIMING };
    tables.push((await openTable(store, rooms[Math.floor(index / TABLES_A_ROOM)], spec)).id);
    await startDealer(nodes[index % nodes.length], tables[index], seededRandom(`dealer ${index} ${seed}`));
  }

  const scene = { clientLog: new ClientLog(), random: seededRandom(`bots ${seed}`), errors: [], verdicts: new Map() };
  const archive = new StatementArchive(store);
  const copy = () => archive.copy().catch((error) => error instanceof StoreUnavailable || scene.errors.push(error));
  const copying = setInterval(copy, 500);
  onCleanUp(() => clearInterval(copying));
  const bots = [];
  for (let index = 0; index < botCount; index++) {
    const player = await first.newPlayer(`Bot ${index}`);
    // One in five plays two tables, through two nodes: in one room from one balance, or in two.
    for (const offset of index % 5 === 0 ? [0, 1] : [0]) {
      const node = nodes[(Math.floor(index / tables.length) + offset) % nodes.length];
      bots.push(await startBot(node, tables[(index + offset) % tables.length], player, scene));
      archive.follow(bots.at(-1).room, bots.at(-1).guest);
    }
  }
  const entrants = { archive, insist, random: seededRandom(`entrants ${seed}`) };
  const finishTournaments = await runTournaments(nodes, scene, entrants);
  const nextChange = hostChanges(random, 3);
  const changed = new Set();
  const change = async () => {
    const [table, body] = [random.pick(tables), nextChange()];
    const { status } = await insist(async () => {
      const answer = await first.call("PATCH", `/api/tables/${table}`, { bearer: first.adminKey, body });
      assert.notEqual(answer.status, 503, `a node stayed unavailable:\n${lastWordsOf(first)}`);
      return answer;
    });
    for (const setting of status === 200 ? Object.keys(body) : []) changed.add(setting);
  };
  const expectNoCrash = () => {
    for (const node of nodes) {
      const { exitCode, signalCode } = node.process.child;
      assert.equal(exitCode ?? signalCode, null, `a node crashed:\n${lastWordsOf(node)}`);
    }
  };
  let audits = 0;

  const faults = {};
  // Each kind once at first, so that a short run meets them all. A redeploy is gentle, so it does not count.
  const unmet = Object.keys(ground.faults);
  for (let count = 0; count < faultCount; ) {
    const kind = unmet.shift() ?? random.pick(Object.keys(ground.faults));
    faults[kind] = (faults[kind] ?? 0) + 1;
    if (kind !== "redeploy") count++;
    log(`${count}/${faultCount} ${kind}; ${scene.clientLog.acknowledged} slips acknowledged`);
    // So that the fault can fall in the middle of a contest's end or start.
    const turning = count % FAULTS_A_CONTEST === 0 && contests.turnOver(random.pick(rooms.slice(1)));
    // A crash is the likeliest cause of any other failure, and its trace says more.
    await Promise.all([turning, ground.faults[kind]({ node: random.pick(nodes), nodes, rooms, random })])
      .then(change)
      .then(change)
      .finally(expectNoCrash);
    await sleep(random.between(200, 1500));
    if (kind !== "redeploy" && count % FAULTS_AN_AUDIT === 0 && ++audits) await expectAudit(first);
    expectNoCrash();
    assert.deepEqual(scene.errors, []);
  }

  const [tournamentsPlayed] = await Promise.all([finishTournaments(), contests.endAll()]);
  for (const id of tables) {
    await insist(async () => {
      await first.call("DELETE", `/api/tables/${id}`, { bearer: first.adminKey });
      assert.ok((await first.view(id)).closed, "a table would not close");
    });
  }
  await Promise.all(bots.map((bot) => bot.finished()));
  assert.deepEqual(scene.errors, []);

  let slipsPaid = 0;
  await archive.copy();
  for (const bot of new Map(bots.map((each) => [each.guest, each])).values()) {
    const history = archive.history(bot.room, bot.guest);
    const net = scene.clientLog.checkHistory(bot.guest, history);
    const { balance, staked } = await first.ok("GET", `/api/rooms/${bot.room}/me`, { bearer: bot.token });
    const summed = sumOf(await statementOf(first, bot));
    const resets = sumOf(archive.credits(bot.room, bot.guest).filter(({ kind }) => kind === "reset"));
    const due = START + net + resets;
    assert.deepEqual({ balance, staked, summed }, { balance: due, staked: 0, summed: due });
    if (bot.room !== MAIN) assert.equal(contests.netOf(bot.guest), net, "contests' results differ from the rounds");
    slipsPaid += history.length;
  }
  await expectAudit(first);
  const verdicts = {};
  for (const verdict of scene.verdicts.values()) verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  return {
    seed,
    seconds,
    faults,
    slipsAcknowledged: scene.clientLog.acknowledged,
    slipsPaid,
    verdicts,
    contestsEnded: contests.ended(),
    tournamentsPlayed,
    settingsChanged: changed.size,
    linesPruned: archive.linesPruned,
    auditsPassed: audits + 1,
  };
}
