import { useEffect } from "preact/compat";

/** Keeps the screen on, where the browser allows it: on HTTPS or localhost, and not on a low battery. */
export function useWakeLock(isWanted = true): void {
  useEffect(() => {
    if (!isWanted || !("wakeLock" in navigator)) return;
    let held: Promise<WakeLockSentinel | null> = Promise.resolve(null);
    const hold = (): void => {
      if (document.hidden) return;
      held = held.then((lock) =>
        lock && !lock.released ? lock : navigator.wakeLock.request("screen").catch(() => null),
      );
    };
    const listening = new AbortController();
    // The lock ends whenever the page is hidden, and Safari gives one only after a touch.
    for (const type of ["visibilitychange", "click"])
      document.addEventListener(type, hold, { signal: listening.signal });
    hold();
    return () => {
      listening.abort();
      void held.then((lock) => lock?.release());
    };
  }, [isWanted]);
}
