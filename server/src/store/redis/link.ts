import { createClient } from "redis";
import { within } from "../../within.ts";
import { StoreUnavailable } from "../store.ts";
import type { Script } from "./scripts.ts";

const REPLY_TIMEOUT_MS = 2_000;
export const DEAD_LINK_MS = 8_000;
const RECONNECT_MS = 200;

export function clientFor(url: string, isEstablished: () => boolean) {
  return createClient({
    url,
    RESP: 2,
    // A command must fail while Redis is away, not wait and land later.
    disableOfflineQueue: true,
    // Together these notice a link that has died without closing.
    pingInterval: 2_000,
    socket: { socketTimeout: DEAD_LINK_MS, reconnectStrategy: (_, cause) => (isEstablished() ? RECONNECT_MS : cause) },
  }).on("error", () => {
    // Every command reports its own failure.
  });
}

export type Client = ReturnType<typeof clientFor>;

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
    throw new StoreUnavailable(error);
  });
}

/** Commands and scripts, each answered or failed within a bounded time. */
export class RedisLink {
  /** Commands that have timed out and are still unanswered. */
  #overdue = 0;

  constructor(private readonly client: Client) {}

  send<Reply>(command: string[]): Promise<Reply> {
    return this.#ask(() => this.client.sendCommand<Reply>(command));
  }

  run<Reply>({ sha, source }: Script, prefix: string, args: string[], timeoutMs?: number): Promise<Reply> {
    const evaluate = (): Promise<Reply> =>
      this.client.sendCommand<Reply>(["EVALSHA", sha, "1", prefix, ...args]).catch((error: Error) => {
        if (!error.message.startsWith("NOSCRIPT")) throw error;
        return this.client.sendCommand<Reply>(["EVAL", source, "1", prefix, ...args]);
      });
    return this.#ask(evaluate, timeoutMs);
  }

  /** The pages of a set or a hash. An item may come more than once. */
  async *scan(command: "SSCAN" | "HSCAN", key: string): AsyncGenerator<string[]> {
    let cursor = "0";
    do {
      const [next, items] = await this.send<[string, string[]]>([command, key, cursor, "COUNT", "200"]);
      yield items;
      cursor = next;
    } while (cursor !== "0");
  }

  /** Nothing is sent behind an overdue command: every write would restart the idle timer that replaces a dead link. */
  #ask<Reply>(send: () => Promise<Reply>, timeoutMs?: number): Promise<Reply> {
    if (this.#overdue > 0) return Promise.reject(new StoreUnavailable("Redis is not answering"));
    const reply = send();
    return answered(reply, timeoutMs, () => {
      this.#overdue++;
      void Promise.allSettled([reply]).then(() => this.#overdue--);
    });
  }
}
