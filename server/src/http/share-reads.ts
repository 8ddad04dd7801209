import { setTimeout as pause } from "node:timers/promises";

const REST_FOR_EACH_MS_OF_WORK = 9;
const LONGEST_REST_MS = 500;

/**
 * For a read whose cost grows with the whole installation. Callers share the next read, and reads are spaced out in
 * proportion to their cost, so a crowd cannot hold up the tables. No caller gets an answer read before it asked.
 */
export function shareReads<Result>(read: () => Promise<Result>): () => Promise<Result> {
  let next: Promise<Result> | null = null;
  let rested: Promise<unknown> = Promise.resolve();
  return () => {
    next ??= rested.then(() => {
      next = null;
      const startedAt = performance.now();
      const result = read();
      const rest = (): Promise<void> =>
        pause(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_FOR_EACH_MS_OF_WORK));
      rested = result.then(rest, rest);
      return result;
    });
    return next;
  };
}
