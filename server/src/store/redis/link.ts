import { setTimeout as pause } from "node:timers/promises";
import { elapsedMs } from "../../clock.ts";
import type { Client } from "./client.ts";
import type { Connections } from "./connections.ts";
import { DataLossGuard } from "./data-loss.ts";
import { Primaries, type Requirements } from "./primaries.ts";
import { Replicas } from "./replicas.ts";
import { REPLY_TIMEOUT_MS, withReplyTimeout } from "./replies.ts";
import { type Script, WENT_BACK } from "./scripts.ts";

const SLOT_MOVING_PAUSE_MS = 20;

interface SendOptions {
  timeoutMs?: number | undefined;
  /** It neither writes nor reads players' data, so nothing is checked and no replica is waited for. */
  skipsChecks?: boolean;
  /** It looks into a loss of data, so that loss does not stop it. */
  ignoresLoss?: boolean;
}

/** Commands and scripts, each answered or failed within a bounded time, and never before the replicas hold its data. */
export class RedisLink {
  readonly primaries: Primaries;
  readonly lossGuard: DataLossGuard;
  readonly #replicas = new Replicas();

  /** `needsPrimary` is false for a reader, which may be pointed at a replica. */
  constructor(
    private readonly connections: Connections,
    private readonly requirements: Requirements,
    private readonly needsPrimary: boolean,
  ) {
    this.primaries = new Primaries(this, requirements);
    this.lossGuard = new DataLossGuard(this, requirements.replicas === 0);
  }

  /** To the primary that holds `key`. */
  async send<Reply>(key: string, command: string[], options: SendOptions = {}): Promise<Reply> {
    return (await this.#ask<Reply>(key, () => command, options))[0];
  }

  async run<Reply>(
    { sha, source }: Script,
    prefix: string,
    args: (string | number)[],
    options: SendOptions = {},
  ): Promise<Reply> {
    const command = (_: Client, isUnknown: boolean): string[] => [
      ...(isUnknown ? ["EVAL", source] : ["EVALSHA", sha]),
      "1",
      prefix,
      ...args.map(String),
      String(options.skipsChecks || options.ignoresLoss ? 0 : this.lossGuard.countOf(prefix)),
    ];
    return (await this.#ask<Reply>(prefix, command, options))[0];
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
    { timeoutMs = REPLY_TIMEOUT_MS, skipsChecks, ignoresLoss }: SendOptions,
  ): Promise<[Reply, Client]> {
    const giveUpAt = elapsedMs() + timeoutMs;
    let awaited: Client | null = null;
    const attempt = async (isScriptUnknown: boolean): Promise<[Reply, Client]> => {
      const client = await this.connections.primaryOf(key);
      if (this.connections.isSplit(key))
        throw new Error("a failover has interrupted the move of a slot; finish it with redis-cli --cluster fix");
      awaited = client;
      const replicas = skipsChecks ? 0 : await this.#admit(client);
      if (!skipsChecks && !ignoresLoss) this.lossGuard.throwIfLost();
      if (elapsedMs() > giveUpAt) throw new Error("Redis was not ready in time");
      const reply = client.sendCommand<Reply>(command(client, isScriptUnknown));
      const copied = replicas > 0 ? this.#replicas.caughtUp(client, key, replicas) : null;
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
    return withReplyTimeout(attempt(false), timeoutMs, () => awaited?.destroy());
  }

  /** A reader acknowledges nothing, so any Redis will do. */
  #admit(client: Client): Promise<number> | number {
    return this.needsPrimary ? this.primaries.admit(client) : (this.requirements.replicas ?? 0);
  }

  /** Throws unless the command did nothing, and may be sent again. */
  async #prepareRetry(error: Error, client: Client, key: string): Promise<void> {
    const { message } = error;
    if (message.startsWith("NOSCRIPT")) return;
    if (message.startsWith("MOVED")) return this.connections.follow(client);
    // A script's key never exists, so it gets ASK for as long as its slot is moving. Following that would run it on
    // half of a room's keys.
    if (/^(ASK|TRYAGAIN)/.test(message)) return pause(SLOT_MOVING_PAUSE_MS);
    if (message.startsWith(WENT_BACK)) {
      await this.lossGuard.examine(key);
      this.lossGuard.throwIfLost();
    }
    if (/^CLUSTERDOWN/.test(message) || (this.needsPrimary && /READONLY|UNBLOCKED/.test(message))) client.destroy();
    throw error;
  }
}
