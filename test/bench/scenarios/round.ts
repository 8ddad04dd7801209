import { setTimeout as sleep } from "node:timers/promises";
import { tickMs } from "../../../server/src/table/timing.ts";
import { VARIANTS } from "../../../shared/src/index.ts";
import { cleanUp } from "../../support/processes.ts";
import { many, startOurs, startPeer, until } from "../servers.ts";

const BETTORS = 1_000;
const SPECTATORS = 4_000;
/** Long enough for the slowest peer to send each phase by itself. */
const PHASE_MS = 600;

export const sideOf = (index) => (index % 2 ? "banker" : "player");

/** Calls `bet` once for each index, evenly over a time. */
export function spreadOver(ms, count, bet) {
  return Promise.all(Array.from({ length: count }, (_, index) => sleep((index * ms) / count).then(() => bet(index))));
}

/** Plays a short round to warm up, then one at a Mini table's pace. `enter` starts the next phase and names it. */
async function measure(report, name, server, enter, bet) {
  let startedAt = 0;
  for (const bettingMs of [2_000, VARIANTS.mini.pace.bettingMs]) {
    startedAt = await server.cpuMs();
    await enter();
    await spreadOver(bettingMs, BETTORS, bet);
    do await sleep(PHASE_MS);
    while ((await enter()) !== "settlement");
    await sleep(PHASE_MS);
  }
  report.add(`Round, CPU ms: ${name}`, (await server.cpuMs()) - startedAt);
  await cleanUp();
}

/** A whole round with 1,000 bettors and 4,000 spectators. Colyseus plays the cards that ours dealt. */
export async function round(report) {
  const ours = await startOurs();
  const dealer = await ours.openTable();
  const bettors = await ours.seat(dealer.view.id, await ours.newPlayers(BETTORS));
  await many(SPECTATORS, () => ours.join(dealer.view.id, "spectator"));
  await until(() => dealer.view.crowd.spectators === SPECTATORS);
  const phases = [];
  const advance = async () => {
    await dealer.advance();
    const { phase: name, hands, exchange } = dealer.view;
    phases.push({ name, hands, exchange });
    return name;
  };
  await measure(report, "ours", ours, advance, (index) =>
    bettors[index].bet(dealer.view.round, { [sideOf(index)]: 500 }),
  );

  for (const [name, env] of [
    ["Colyseus", {}],
    ["Colyseus patching at our rate", { PATCH_MS: tickMs(dealer.view.crowd) }],
  ]) {
    const peer = await startPeer("Colyseus", env);
    const clients = await many(BETTORS + SPECTATORS, peer.join);
    const toPlay = [...phases];
    const enter = async () => {
      const phase = toPlay.shift();
      peer.tell({ phase });
      // The answer shows that the phase has begun.
      await peer.cpuMs();
      return phase.name;
    };
    await measure(report, name, peer, enter, (index) => clients[index].bet(sideOf(index)));
    report.ratio(`Round CPU, ours ÷ ${name}`, "Round, CPU ms: ours", `Round, CPU ms: ${name}`);
  }
}
