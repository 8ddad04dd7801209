import { useEffect, useState } from "preact/compat";
import { DOUBLE_PRESS_MS } from "./second-tap.ts";

/** Whether a value has been on screen long enough for a press to be meant for it, and not for the one before. */
export function useSettled(value: unknown): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), DOUBLE_PRESS_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled === value;
}
