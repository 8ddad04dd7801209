import { Coalescer } from "../../coalescer.ts";
import type { Client } from "./client.ts";
import { ROOT } from "./scripts.ts";

/** Under the time in which every command is answered. */
const WAIT_MS = 700;

/** Since Redis 7.2, WAIT covers only what came before its connection's last write. This is a write that leaves nothing. */
const MARK = "redis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])";

/** In the same slot. */
const markBeside = (key: string): string => `${ROOT}${/\{.*?\}/.exec(key)?.[0] ?? `{${key}}`}:mark`;

export class TooFewReplicas extends Error {}

/** Finds out when enough replicas hold all that their primary does. */
export class Replicas {
  readonly #waits = new WeakMap<Client, Coalescer<void>>();

  /**
   * Resolves once they hold whatever the commands sent so far on this connection wrote or read. WAIT blocks its
   * connection, so there is one at a time, and the commands that gather meanwhile share the next.
   */
  caughtUp(client: Client, key: string, count: number): Promise<void> {
    const waits = this.#waits.get(client) ?? new Coalescer<void>();
    this.#waits.set(client, waits);
    return waits.run(async () => {
      const [, holders] = await Promise.all([
        client.sendCommand(["EVAL", MARK, "1", markBeside(key)]),
        client.sendCommand<number>(["WAIT", String(count), String(WAIT_MS)]),
      ]);
      if (holders >= count) return;
      throw new TooFewReplicas(
        `only ${holders} of the ${count} replicas that a commit must reach are keeping up; bring the rest back, or lower --redis-replicas`,
      );
    });
  }
}
