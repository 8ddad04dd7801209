import { useSyncExternalStore } from "react";

/** A JSON value in the browser's storage that components can follow, across tabs too. */
export class Stored<Value> {
  readonly #key: string;
  readonly #initial: Value;
  readonly #storage: Storage;
  readonly #listeners = new Set<() => void>();
  #parsed: { text: string; value: Value } | null = null;

  constructor(name: string, initial: Value, storage: Storage = localStorage) {
    this.#key = `baccarat.${name}`;
    this.#initial = initial;
    this.#storage = storage;
  }

  readonly get = (): Value => {
    const text = this.#storage.getItem(this.#key);
    if (text === null) return this.#initial;
    if (this.#parsed?.text !== text) this.#parsed = { text, value: JSON.parse(text) as Value };
    return this.#parsed.value;
  };

  set(value: Value): void {
    this.#storage.setItem(this.#key, JSON.stringify(value));
    for (const listener of this.#listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    addEventListener("storage", listener);
    return () => {
      this.#listeners.delete(listener);
      removeEventListener("storage", listener);
    };
  };
}

export type Kept<Value> = Pick<Stored<Value>, "get" | "set">;

export function useStored<Value>(stored: Stored<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get);
}
