import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cleanUp, launch, ROOT } from "../../support/processes.ts";
import { openRoom } from "../../support/rooms.ts";
import { many, startOurs } from "../servers.ts";

const ENTRANTS = 2_000;
const FAST_TABLES = 24;
const READERS = 200;
const SECONDS = 4;

/** The slowest of the bets that somebody in another room sends, every 30 ms, while `work` is done. */
async function slowestBetDuring(ours, table, work) {
  const { token } = await ours.newPlayer();
  const plan = JSON.stringify({ url: ours.url, table, token, seconds: SECONDS });
  const bystander = launch(process.execPath, [join(ROOT, "test/bench/bystander.js"), plan]);
  await bystander.printed(/ready/);
  const startedAt = performance.now();
  await work(() => performance.now() - startedAt < (SECONDS - 1) * 1000);
  const ms = performance.now() - startedAt;
  const answers = JSON.parse((await bystander.printed(/answers (.*)\n/))[1]);
  return { ms, slowest: Math.max(...answers.map((answer) => (answer.ok ? answer.ms : Number.POSITIVE_INFINITY))) };
}

async function measure(store, report) {
  let ours = await startOurs(store);
  const [other, room] = [await openRoom(ours), await openRoom(ours)];
  const dealer = await ours.deal((await other.newTable({ mode: "dealer", seats: null })).id);
  await dealer.advanceTo("betting");
  await many(ENTRANTS, async (n) => {
    const { id } = await ours.ok("POST", room.route("/guests"), { bearer: (await ours.newPlayer(`Guest ${n}`)).token });
    // So that every wallet has to be levelled.
    await room.host("POST", `/guests/${id}/grants`, { amount: 100 });
  });
  const host = (method, path, body) => ours.ok(method, room.route(path), { bearer: room.hostKey, body });
  const reach = async (isReached) => {
    while (!isReached((await host("GET", "/contests")).items[0])) await sleep(50);
  };
  const note = async (what, work) => {
    const { ms, slowest } = await slowestBetDuring(ours, dealer.view.id, work);
    report.add(`Tournament of 2,000, ${store}, ${what}: slowest bet elsewhere, ms`, slowest);
    return ms;
  };
  const noteStep = async (what, work) => {
    const ms = await note(what, work);
    assert.ok(ms < SECONDS * 1000, `${what} outlasted the bystander`);
    report.add(`Tournament of 2,000, ${store}, ${what}: its own time, ms`, ms);
  };

  // Nobody deals here, so the first heat keeps its stage from ending.
  await room.newTable({ mode: "dealer", timing: { resultMs: 0 } });
  await noteStep("the start", async () => {
    await host("POST", "/contests", { rounds: 1, heats: { seats: 7, advance: 3 } });
    await reach(({ state }) => state === "running");
  });
  const fast = await many(FAST_TABLES, () => room.newTable({ timing: { bettingMs: 1, cardMs: 0, resultMs: 0 } }));
  await reach(({ stage }) => stage.heatsEnded === stage.heats - 1);
  for (const { id } of fast) await ours.admin("DELETE", `/api/tables/${id}`);
  const [{ seats }] = (await host("GET", "/contests/1")).stages[0].heats;
  await noteStep("the next stage's draw", async () => {
    for (const { id } of seats.slice(3)) await host("DELETE", `/contests/1/entrants/${id}`);
    await reach(({ stage }) => stage.number === 2 && !stage.isCallDue);
  });

  await ours.stop("SIGTERM");
  const { data, redis } = ours.location;
  ours = await startOurs("SQLite", { data, redis, rateLimit: null, args: ["--trust-proxy", "loopback"] });
  await note("just restarted, with no load", () => {});
  const read = async (goesOn) => {
    while (goesOn()) await (await fetch(ours.url + room.route("/contests/1"))).arrayBuffer();
  };
  await note(`${READERS} who read its stages`, (goesOn) =>
    Promise.all(Array.from({ length: READERS }, () => read(goesOn))),
  );
  await noteStep("the results", async () => {
    await host("POST", "/contests/1/end");
    await reach(({ state }) => state === "ended");
  });
  await cleanUp();
}

/** What the largest steps of a tournament, and its greediest readers under the default limits, cost another room. */
export async function tournament(report) {
  for (const store of ["SQLite", "Redis"]) await measure(store, report);
}
