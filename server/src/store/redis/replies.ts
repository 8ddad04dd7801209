import { StoreUnavailable } from "../store.ts";

export const REPLY_TIMEOUT_MS = 2_000;

export function pairsOf(flat: string[]): [string, string][] {
  return Array.from(
    { length: flat.length / 2 },
    (_, index) => flat.slice(2 * index, 2 * index + 2) as [string, string],
  );
}

/** A bare timer, since every commit passes here and `p-timeout` takes a stack trace on each call. */
export function withReplyTimeout<Reply>(
  reply: Promise<Reply>,
  timeoutMs = REPLY_TIMEOUT_MS,
  onTimeout?: () => void,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void =>
      reject(error instanceof StoreUnavailable ? error : new StoreUnavailable(error));
    const timer = setTimeout(() => {
      fail(new Error("Redis did not answer"));
      onTimeout?.();
    }, timeoutMs);
    reply.then(resolve, fail).finally(() => clearTimeout(timer));
  });
}
