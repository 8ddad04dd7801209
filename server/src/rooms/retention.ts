import { DAY_MS } from "@baccarat/shared";
import type { Logger } from "pino";
import { Clock } from "../clock.ts";
import { everyRoom } from "../store/repositories/rooms.ts";
import { pruneStep } from "../store/retention/prune.ts";
import type { Store } from "../store/store.ts";
import { Recurring } from "./recurring.ts";

/** Goes round the rooms, dropping what is older than `keepDays` in small steps. Any number of nodes may do so. */
export function startRetention(store: Store, keepDays: number, log: Logger): Recurring {
  const keepMs = keepDays * DAY_MS;
  // It never follows the machine's clock, since a step forward would make every record look old.
  const steady = new Clock();
  async function* pass(): AsyncGenerator<void> {
    for await (const room of everyRoom(store)) {
      // Fixed, so that a busy room cannot keep the others waiting for ever.
      const cutoff = Math.min(steady.now(), Date.now()) - keepMs;
      while (await pruneStep(store, room, cutoff)) yield;
      yield;
    }
  }
  return new Recurring(pass, keepMs, log, "pruning failed");
}
