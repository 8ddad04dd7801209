import { setTimeout as pause } from "node:timers/promises";
import { Coalescer } from "../coalescer.ts";

const REST_FOR_EACH_MS_OF_WORK = 9;
const LONGEST_REST_MS = 500;

/**
 * For a read whose cost grows with the whole installation. Callers share the next read, and reads are spaced out in
 * proportion to their cost, so a crowd cannot hold up the tables. No caller gets an answer read before it asked.
 */
export function shareReads<Result>(read: () => Promise<Result>): () => Promise<Result> {
  let rest: Promise<void> | undefined;
  const reads = new Coalescer<Result>(() => rest);
  return () =>
    reads.run(() => {
      const startedAt = performance.now();
      return read().finally(() => {
        rest = pause(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_FOR_EACH_MS_OF_WORK));
      });
    });
}
