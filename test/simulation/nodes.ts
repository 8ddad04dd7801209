import { pino } from "pino";
import { vi } from "vitest";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { rateLimits } from "../../server/src/limits.ts";
import { advanceContest } from "../../server/src/rooms/contest/steps.ts";
import { Upkeep } from "../../server/src/rooms/upkeep.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import { faultyLink } from "./faulty-store.ts";

/** A node that runs tables and contests, with no sockets. The errors that it logs go to `bugs`. */
export function startNode(store, random, bugs) {
  const link = faultyLink(store, random, () => {});
  const log = pino({ level: "error" }, { write: (line) => link.isDead || /store lost/.test(line) || bugs.push(line) });
  const context = { store: link.store, telemetry: new Telemetry(log), newSeed: random.hex, limits: rateLimits(0) };
  const node = new ClusterNode(random.hex().slice(0, 8), { ...context, advanceContest });
  node.start().catch(() => {});
  return { node, link, upkeep: new Upkeep({ store: link.store, node }, log) };
}

export function killNode({ node, link, upkeep }) {
  link.isDead = true;
  Promise.all([upkeep.stop(), node.stop()]).catch(() => {});
}

/** Lets the fake clock run until work that waits on it is done. */
export async function settled(work) {
  let isDone = false;
  const result = work.finally(() => {
    isDone = true;
  });
  while (!isDone) await vi.advanceTimersByTimeAsync(10);
  return result;
}
