import { isRetryable, Refusal } from "@baccarat/shared";
import { Stored } from "../../browser/stored.ts";
import { randomHex } from "../../connection/random.ts";

const unanswered = new Stored<Record<string, string>>("attempts", {}, "tab");

export function newIdempotencyKey(): string {
  return randomHex(16);
}

/** Gives a request an `Idempotency-Key`, and the same one for the same `what` until it is answered, after a reload too. */
export async function withIdempotencyKey<Body>(
  what: string,
  send: (idempotencyKey: string) => Promise<Body>,
): Promise<Body> {
  const key = unanswered.get()[what] ?? newIdempotencyKey();
  const forget = (): void => {
    const { [what]: _answered, ...rest } = unanswered.get();
    unanswered.set(rest);
  };
  unanswered.set({ ...unanswered.get(), [what]: key });
  try {
    const body = await send(key);
    forget();
    return body;
  } catch (thrown) {
    if (!(thrown instanceof Refusal && isRetryable(thrown.error.code))) forget();
    throw thrown;
  }
}
