import { useSyncExternalStore } from "preact/compat";

function follow(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Whether the page is out of sight, as in a background tab or on a locked phone. */
export function useHidden(): boolean {
  return useSyncExternalStore(follow, () => document.hidden);
}
