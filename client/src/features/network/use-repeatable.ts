import { isRetryable, Refusal } from "@baccarat/shared";
import { useRef } from "preact/compat";
import { randomHex } from "../../connection/random.ts";

export function newAttempt(): string {
  return randomHex(16);
}

type Repeatable = <Body>(send: (attempt: string) => Promise<Body>, what?: string) => Promise<Body>;

/** Gives a request an `Idempotency-Key`, and the same one again until it is answered. Each `what` has its own. */
export function useRepeatable(): Repeatable {
  const unanswered = useRef(new Map<string, string>()).current;
  return async (send, what = "") => {
    const attempt = unanswered.get(what) ?? newAttempt();
    unanswered.delete(what);
    try {
      return await send(attempt);
    } catch (thrown) {
      if (thrown instanceof Refusal && isRetryable(thrown.error.code)) unanswered.set(what, attempt);
      throw thrown;
    }
  };
}
