/** A value that changes, in the shape that `useSyncExternalStore` follows. */
export class Observable<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(initial: Value) {
    this.#value = initial;
  }

  readonly get = (): Value => this.#value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  protected publish(value: Value): void {
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }
}
