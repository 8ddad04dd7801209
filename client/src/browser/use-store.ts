import { useSyncExternalStore } from "preact/compat";

/** An atom of Nano Stores, or a `Stored`. */
interface Store<Value> {
  get: () => Value;
  listen: (listener: () => void) => () => void;
}

/** Unlike Nano Stores' own hook, it misses no change when a component is handed another store. */
export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.listen, store.get);
}
