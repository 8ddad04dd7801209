import { within } from "../../within.ts";
import { StoreUnavailable } from "../store.ts";

export const REPLY_TIMEOUT_MS = 2_000;

export function pairsOf(flat: string[]): [string, string][] {
  return Array.from(
    { length: flat.length / 2 },
    (_, index) => flat.slice(2 * index, 2 * index + 2) as [string, string],
  );
}

export function answered<Reply>(
  reply: Promise<Reply>,
  timeoutMs = REPLY_TIMEOUT_MS,
  onTimeout?: () => void,
): Promise<Reply> {
  const giveUp = (): Promise<never> => {
    onTimeout?.();
    return Promise.reject(new Error("Redis did not answer"));
  };
  return within(timeoutMs, reply, giveUp).catch((error: unknown) => {
    throw error instanceof StoreUnavailable ? error : new StoreUnavailable(error);
  });
}
