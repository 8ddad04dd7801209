import { Refusal } from "@baccarat/shared";
import type { Logger } from "pino";
import { elapsedMs } from "../clock.ts";
import { StoreUnavailable } from "../store/store.ts";

const PASSES_A_PERIOD = 10;
const [SHORTEST_WAIT_MS, LONGEST_WAIT_MS] = [500, 60_000];
/** So that it never takes more than a quarter of the store's time. */
const PAUSE_FOR_EACH_MS_OF_WORK = 3;

/** On the global timer, which a fake clock can drive. */
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms).unref());

/** An outage or a refusal is to be expected, and the work is tried again. */
export function logUnexpected(log: Logger, err: unknown, message: string): void {
  if (!(err instanceof StoreUnavailable || err instanceof Refusal)) log.error({ err }, message);
}

/** Background work that is done several times in each period. A pass yields between its steps, and may be stopped there. */
export class Recurring {
  #stopped = false;
  #step: Promise<unknown> = Promise.resolve();

  constructor(pass: () => AsyncGenerator<void>, periodMs: number, log: Logger, failure: string) {
    void (async () => {
      while (!this.#stopped) {
        await this.#run(pass()).catch((error: unknown) => logUnexpected(log, error, failure));
        await pause(Math.min(LONGEST_WAIT_MS, Math.max(SHORTEST_WAIT_MS, periodMs / PASSES_A_PERIOD)));
      }
    })();
  }

  /** Resolves once the store is in use no more. */
  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.allSettled([this.#step]);
  }

  async #run(steps: AsyncGenerator<void>): Promise<void> {
    while (!this.#stopped) {
      const startedAt = elapsedMs();
      const step = steps.next();
      this.#step = step;
      if ((await step).done) return;
      await pause((elapsedMs() - startedAt) * PAUSE_FOR_EACH_MS_OF_WORK);
    }
  }
}
