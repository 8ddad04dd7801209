import type { Messages } from "../store.ts";

type Listener = (message: string) => void;

/** A SQLite store has one process, so its messages never leave memory. */
export class LocalMessages implements Messages {
  readonly #listeners = new Map<string, Listener>();

  listenerOf(channel: string): Listener | undefined {
    return this.#listeners.get(channel);
  }

  async subscribe(channel: string, listener: Listener): Promise<void> {
    this.#listeners.set(channel, listener);
  }

  unsubscribe(channel: string): void {
    this.#listeners.delete(channel);
  }

  async publish(channel: string, message: string): Promise<void> {
    this.#listeners.get(channel)?.(message);
  }
}
