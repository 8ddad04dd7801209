import { StoreUnavailable } from "../store/store.ts";

const RETRY_EVERY_MS = 250;
/** A store that is still away is asked no more than this many things a round, however many are waiting. */
const TRIES_A_ROUND = 100;

type Work = () => Promise<void>;

/**
 * Work that no client is waiting on, and so none would ask for again. It is tried until the store answers. Waiting for
 * the node to regain its store is not enough, since a room's shard can be away while the node's own is there.
 */
export class Retries {
  readonly #waiting = new Map<object, Work>();
  readonly #timer = setInterval(() => this.#beginRound(), RETRY_EVERY_MS).unref();

  constructor(private readonly onFault: (error: unknown) => void) {}

  /** Work under one key must be interchangeable: only one of it waits. */
  run(work: Work, key: object = work): void {
    void this.#isDone(work, key);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#waiting.clear();
  }

  #beginRound(): void {
    for (let left = Math.min(TRIES_A_ROUND, this.#waiting.size); left > 0; left--) void this.#workUntilFailure();
  }

  async #workUntilFailure(): Promise<void> {
    for (const [key, work] of this.#waiting) if (!(await this.#isDone(work, key))) return;
  }

  async #isDone(work: Work, key: object): Promise<boolean> {
    this.#waiting.delete(key);
    try {
      await work();
      return true;
    } catch (error) {
      if (error instanceof StoreUnavailable) this.#waiting.set(key, work);
      else this.onFault(error);
      return false;
    }
  }
}
