import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { checkTurn, takesBets } from "../../shared/src/index.ts";
import { onCleanUp } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { sumOf } from "../support/statement-archive.ts";
import { START, stockClient } from "../support/stock-client.ts";
import { checkTournament } from "../support/tournament-rules.ts";

const ENTRANTS = 8;
const TABLE = { timing: { bettingMs: 600, cardMs: 100, resultMs: 100 }, dealWhenReady: true };
/** Far longer than one takes, even through a fault after every round. */
const STUCK_AFTER_MS = 240_000;

/** Keeps tournaments coming in a room of their own, in turn and not, and holds each to its rules as it ends. */
export async function runTournaments(nodes, { clientLog, errors }, { archive, insist, random }) {
  const [first] = nodes;
  const room = await openRoom(first, {}, null);
  const players = new Map();
  for (let index = 0; index < ENTRANTS; index++) {
    const player = await first.newPlayer(`Entrant ${index}`);
    const { id } = await first.ok("POST", room.route("/guests"), { bearer: player.token });
    players.set(id, await stockClient(nodes[index % nodes.length], player));
    archive.follow(room.id, id);
  }

  const pending = new Set();
  async function bet({ id: table, round }, { id: guest, secretBets }) {
    // Some rounds are missed, and forfeited.
    if (random.chance(0.15)) return;
    const bets = { [random.pick(["player", "banker"])]: random.between(5, 900) * 100 };
    const secret = secretBets > 0 && random.chance(0.5);
    const slip = clientLog.sent(guest, table, round, 1, bets);
    const send = (name, fields) => players.get(guest).ask(name, { id: name, table, round, ...fields });
    clientLog.answered(slip, await send("bet:set", { bets, secret }));
    await send("bet:ready");
  }
  for (const node of nodes.slice(1)) {
    const asked = new Set();
    (await node.connect((await room.newTable(TABLE)).id, "spectator")).subscribe(({ view }) => {
      try {
        clientLog.saw(view);
      } catch (error) {
        errors.push(error);
      }
      for (const seat of (view.heat && takesBets(view) && view.heat.seats) || []) {
        if (checkTurn(view, seat.id) || asked.has(`${view.round} ${seat.id}`)) continue;
        asked.add(`${view.round} ${seat.id}`);
        const work = bet(view, seat).catch((error) => errors.push(error));
        pending.add(work);
        work.then(() => pending.delete(work));
      }
    });
  }

  let [ended, isLast, isAbandoned] = [0, false, false];
  onCleanUp(() => {
    isAbandoned = true;
  });
  const read = (path) => insist(() => isAbandoned || first.admin("GET", room.route(path)));
  async function playOne() {
    const body = { rounds: 2, heats: { seats: 3, advance: 1, inTurn: ended % 2 === 0, secretBets: 1 } };
    const request = { bearer: first.adminKey, body, headers: { "idempotency-key": randomUUID() } };
    const { number } = await insist(() => first.ok("POST", room.route("/contests"), request));
    const giveUpAt = Date.now() + STUCK_AFTER_MS;
    let result = await read(`/contests/${number}`);
    for (; !isAbandoned && result.state !== "ended"; result = await read(`/contests/${number}`)) {
      assert.ok(Date.now() < giveUpAt, `a tournament has stuck: ${JSON.stringify(result)}`);
      await sleep(300);
    }
    if (isAbandoned) return;
    const last = checkTournament(result);
    for (const { id, balance } of (await read("/guests")).items) assert.equal(balance, last.get(id).balance);
    ended++;
  }
  const playing = (async () => {
    while (!isLast && !isAbandoned) await playOne();
  })().catch((error) => errors.push(error));

  /** Lets the one under way end, checks every entrant's chips against their slips, and returns how many were played. */
  return async () => {
    isLast = true;
    await playing;
    await Promise.all(pending);
    await archive.copy();
    for (const { id, balance } of (await read("/guests")).items) {
      const net = clientLog.checkHistory(id, archive.history(room.id, id));
      const credits = archive.credits(room.id, id).filter(({ kind }) => kind === "reset" || kind === "forfeit");
      assert.equal(balance, START + net + sumOf(credits), "an entrant's chips differ from their rounds");
    }
    return ended;
  };
}
