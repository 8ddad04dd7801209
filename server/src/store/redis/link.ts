import { setTimeout as pause } from "node:timers/promises";
import { elapsedMs } from "../../clock.ts";
import { within } from "../../within.ts";
import { StoreUnavailable } from "../store.ts";
import type { Client, Connections } from "./connections.ts";
import { Replicas } from "./replicas.ts";
import type { Script } from "./scripts.ts";

const REPLY_TIMEOUT_MS = 2_000;
const SLOT_MOVING_PAUSE_MS = 20;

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

interface Sending {
  timeoutMs?: number | undefined;
  /** It neither writes nor reads data, so no replica is waited for. */
  isPassing?: boolean;
}

/** Commands and scripts, each answered or failed within a bounded time, and never before the replicas hold its data. */
export class RedisLink {
  readonly #replicas: Replicas | null;

  /** `needsPrimary` is false for a reader, which may be pointed at a replica. */
  constructor(
    private readonly connections: Connections,
    replicas: number,
    private readonly needsPrimary: boolean,
  ) {
    this.#replicas = replicas > 0 ? new Replicas(replicas) : null;
  }

  /** To the primary that holds `key`. */
  async send<Reply>(key: string, command: string[], sending: Sending = {}): Promise<Reply> {
    return (await this.#ask<Reply>(key, () => command, sending))[0];
  }

  async run<Reply>({ sha, source }: Script, prefix: string, args: string[], sending: Sending = {}): Promise<Reply> {
    const command = (_: Client, isUnknown: boolean): string[] => [
      ...(isUnknown ? ["EVAL", source] : ["EVALSHA", sha]),
      "1",
      prefix,
      ...args,
    ];
    return (await this.#ask<Reply>(prefix, command, sending))[0];
  }

  /** The pages of a set or a hash. An item may come more than once. */
  async *scan(command: "SSCAN" | "HSCAN", key: string): AsyncGenerator<string[]> {
    let place: { cursor: string; client: Client } | null = null;
    do {
      // A cursor means nothing to another server, so after a failover or a move the scan starts again.
      const from = (client: Client): string[] => [
        command,
        key,
        client === place?.client ? place.cursor : "0",
        "COUNT",
        "200",
      ];
      const [[cursor, items], client] = await this.#ask<[string, string[]]>(key, from, {});
      yield items;
      place = { cursor, client };
    } while (place.cursor !== "0");
  }

  #ask<Reply>(
    key: string,
    command: (client: Client, isScriptUnknown: boolean) => string[],
    { timeoutMs = REPLY_TIMEOUT_MS, isPassing }: Sending,
  ): Promise<[Reply, Client]> {
    const giveUpAt = elapsedMs() + timeoutMs;
    let awaited: Client | null = null;
    const attempt = async (isScriptUnknown: boolean): Promise<[Reply, Client]> => {
      const client = await this.connections.primaryOf(key);
      if (elapsedMs() > giveUpAt) throw new Error("Redis was not ready in time");
      awaited = client;
      const reply = client.sendCommand<Reply>(command(client, isScriptUnknown));
      const copied = isPassing ? null : this.#replicas?.caughtUp(client, key);
      try {
        await reply;
      } catch (error) {
        awaited = null;
        await this.#prepareRetry(error as Error, client, key);
        return attempt((error as Error).message.startsWith("NOSCRIPT"));
      }
      await copied;
      return [await reply, client];
    };
    // Nothing may follow an overdue command, which could still land; and the link may be dead without having closed.
    return answered(attempt(false), timeoutMs, () => awaited?.destroy());
  }

  /** Throws unless the command did nothing, and may be sent again. */
  async #prepareRetry(error: Error, client: Client, key: string): Promise<void> {
    const { message } = error;
    if (message.startsWith("NOSCRIPT")) return;
    if (message.startsWith("MOVED")) return this.connections.follow(key);
    // A script's key never exists, so it gets ASK for as long as its slot is moving. Following that would run it on
    // half of a room's keys.
    if (/^(ASK|TRYAGAIN)/.test(message)) return pause(SLOT_MOVING_PAUSE_MS);
    if (/^CLUSTERDOWN/.test(message) || (this.needsPrimary && /READONLY|UNBLOCKED/.test(message))) client.destroy();
    throw error;
  }
}
