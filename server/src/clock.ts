/** A smaller difference between the two clocks is drift, which no countdown shows. */
const STEP_MS = 1_000;

/** For waits and leases: it only ever moves forward, at its own pace. */
export function elapsedMs(): number {
  return performance.now();
}

/** Unix time for deadlines. It follows a step of the machine's clock only when `follow` says so, and not unnoticed. */
export class Clock {
  #offsetMs = Date.now() - elapsedMs();

  now(): number {
    return this.at(elapsedMs());
  }

  at(elapsed: number): number {
    return Math.round(elapsed + this.#offsetMs);
  }

  elapsedAt(time: number): number {
    return time - this.#offsetMs;
  }

  /** Catches up with the machine's clock. Returns how far that was stepped, or 0. */
  follow(): number {
    const changeMs = Date.now() - elapsedMs() - this.#offsetMs;
    this.#offsetMs += changeMs;
    return Math.abs(changeMs) < STEP_MS ? 0 : Math.round(changeMs);
  }
}
