import { useEffect, useState } from "preact/compat";
import { DOUBLE_PRESS_MS } from "./second-tap.ts";

/** The latest value that has stood for `ms`. */
export function useDebounced<Value>(value: Value, ms: number): Value {
  const [lasting, setLasting] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setLasting(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return lasting;
}

/** Whether a value has been on screen long enough for a press to be meant for it, and not for the one before. */
export function useSettled(value: unknown): boolean {
  return useDebounced(value, DOUBLE_PRESS_MS) === value;
}
