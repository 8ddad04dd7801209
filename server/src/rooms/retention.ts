import { DAY_MS } from "@baccarat/shared";
import type { Logger } from "pino";
import { elapsedMs } from "../clock.ts";
import { everyRoom } from "../store/repositories/rooms.ts";
import { pruneStep } from "../store/retention/prune.ts";
import { type Store, StoreUnavailable } from "../store/store.ts";

const PASSES_A_PERIOD = 10;
const [SHORTEST_WAIT_MS, LONGEST_WAIT_MS] = [500, 60_000];
/** So that pruning never takes more than a quarter of the store's time. */
const REST_FOR_EACH_MS_OF_WORK = 3;

/** Goes round the rooms, dropping what is older than `keepDays` in small steps. Any number of nodes may do so. */
export class Retention {
  readonly #keepMs: number;
  #stopped = false;
  #working: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    keepDays: number,
    private readonly log: Logger,
  ) {
    this.#keepMs = keepDays * DAY_MS;
    void this.#run();
  }

  /** Resolves once the store is in use no more. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.allSettled([this.#working]);
  }

  async #run(): Promise<void> {
    while (!this.#stopped) {
      await this.#pass().catch((error: unknown) => {
        if (!(error instanceof StoreUnavailable)) this.log.error({ err: error }, "pruning failed");
      });
      await rest(Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_WAIT_MS, this.#keepMs / PASSES_A_PERIOD)));
    }
  }

  async #pass(): Promise<void> {
    for await (const room of everyRoom(this.store)) {
      // Fixed, so that a busy room cannot keep the others waiting for ever.
      const cutoff = Date.now() - this.#keepMs;
      for (let hasMore = true; hasMore; ) {
        const startedAt = elapsedMs();
        const step = pruneStep(this.store, room, cutoff);
        this.#working = step;
        hasMore = await step;
        await rest((elapsedMs() - startedAt) * REST_FOR_EACH_MS_OF_WORK);
        if (this.#stopped) return;
      }
    }
  }
}

function rest(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms).unref());
}
