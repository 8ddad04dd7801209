import { useSyncExternalStore } from "react";
import type { Observable } from "./observable.ts";

export function useObserved<Value>(source: Pick<Observable<Value>, "get" | "subscribe">): Value {
  return useSyncExternalStore(source.subscribe, source.get);
}
