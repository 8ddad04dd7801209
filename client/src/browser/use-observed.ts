import { useSyncExternalStore } from "preact/compat";

interface Source<Value> {
  get: () => Value;
  subscribe: (listener: () => void) => () => void;
}

export function useObserved<Value>(source: Source<Value>): Value {
  return useSyncExternalStore(source.subscribe, source.get);
}
