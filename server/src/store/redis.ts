import { createClient } from "redis";
import { Failure } from "../failure.ts";
import { within } from "../within.ts";
import { CLAIM, COMMIT, DOCS, GET, HEARTBEAT, LOGS, PREFIX, RELEASE, type Script, SNAPSHOT } from "./redis-scripts.ts";
import {
  type Commit,
  type CommitResult,
  checkFormat,
  FORMAT_VERSION,
  type Lease,
  parseAccount,
  type Ref,
  type Roster,
  type Snapshot,
  type Store,
  StoreUnavailable,
} from "./store.ts";

const FORMAT_KEY = `${PREFIX}format`;
const REPLY_TIMEOUT_MS = 2_000;
const DEAD_LINK_MS = 8_000;
const RECONNECT_MS = 200;

function connectTo(url: string, isEstablished: () => boolean) {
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

type Client = ReturnType<typeof connectTo>;

function pairsOf(flat: string[]): [string, string][] {
  return Array.from(
    { length: flat.length / 2 },
    (_, index) => flat.slice(2 * index, 2 * index + 2) as [string, string],
  );
}

function settingWarnings(info: string, fsync: string | undefined): string[] {
  const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? "noeviction";
  const warnings: string[] = [];
  if (policy !== "noeviction") {
    warnings.push(`Redis may evict keys (maxmemory-policy is ${policy}); set maxmemory-policy noeviction`);
  }
  if (/^aof_enabled:0/m.test(info)) {
    warnings.push("Redis does not persist every write, so its restart can lose bets; set appendonly yes");
  } else if (fsync !== "always") {
    const found = fsync ?? "not readable";
    warnings.push(`A power cut can lose Redis's latest writes (appendfsync is ${found}); set appendfsync always`);
  }
  return warnings;
}

export class RedisStore implements Store {
  readonly #commands: Client;
  readonly #messages: Client;
  /** Channels span Redis's databases, so two installations on one Redis would otherwise hear each other. */
  readonly #channelPrefix: string;
  readonly #listeners = new Map<string, (message: string) => void>();
  /** Each channel's latest subscribe or unsubscribe. node-redis can lose a listener if two of them overlap. */
  readonly #channelChanges = new Map<string, Promise<unknown>>();
  /** Commands that have timed out and are still unanswered. */
  #overdue = 0;
  #established = false;
  #epoch = 0;

  static async open(url: string, access: "write" | "read"): Promise<RedisStore> {
    if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
      throw new Failure("The Redis address must look like redis://host:6379");
    }
    // The rest of the address may hold a password.
    const where = `Redis at ${new URL(url).host}`;
    let store: RedisStore | undefined;
    try {
      store = new RedisStore(url);
      await store.#connect();
      if (access === "write") await store.#send(["SETNX", FORMAT_KEY, String(FORMAT_VERSION)]);
      const format = await store.#send<string | null>(["GET", FORMAT_KEY]);
      if (format === null) throw new Failure(`There is no Baccarat Table data in ${where}`);
      checkFormat(Number(format), where);
      return store;
    } catch (error) {
      await store?.close();
      if (error instanceof Failure) throw error;
      const cause = (error instanceof StoreUnavailable ? error.cause : error) as NodeJS.ErrnoException;
      throw new Failure(`Cannot use ${where}: ${cause.message || cause.code}`);
    }
  }

  private constructor(url: string) {
    this.#commands = connectTo(url, () => this.#established);
    this.#messages = connectTo(url, () => this.#established).on("ready", () => this.#epoch++);
    this.#channelPrefix = `${PREFIX}${this.#commands.options.database ?? 0}:`;
  }

  get(...refs: Ref[]): Promise<(string | null)[]> {
    return this.#run(GET, refs.flat());
  }

  async all(collection: string): Promise<Map<string, string>> {
    return new Map(pairsOf(await this.#send(["HGETALL", DOCS + collection])));
  }

  length(log: string): Promise<number> {
    return this.#send(["LLEN", LOGS + log]);
  }

  async slice(log: string, start: number, end: number): Promise<string[]> {
    return end > start ? this.#send(["LRANGE", LOGS + log, String(start), String(end - 1)]) : [];
  }

  async snapshot(): Promise<Snapshot> {
    const [docs, logs] = await this.#run<[Snapshot["docs"], Snapshot["logs"]]>(SNAPSHOT, [], DEAD_LINK_MS);
    return { docs, logs };
  }

  async commit(commit: Commit): Promise<CommitResult> {
    const { lease, expect = [], drop = [], put = [], append = [], publish = [] } = commit;
    const postings = [...(commit.postings ?? [])].map(([name, by]) => [name, by.balance, by.staked, by.net, by.needs]);
    const json = JSON.stringify({ lease, expect, postings, drop, put, append, publish });
    const [outcome, ...flat] = await this.#run<[CommitResult["outcome"], ...string[]]>(COMMIT, [
      json,
      this.#channelPrefix,
    ]);
    if (outcome === "fenced" || outcome === "conflict") return { outcome };
    return { outcome, accounts: new Map(pairsOf(flat).map(([name, stored]) => [name, parseAccount(stored)])) };
  }

  async subscribe(channel: string, listener: (message: string) => void): Promise<void> {
    this.#checkListening();
    const name = this.#channelPrefix + channel;
    this.#listeners.set(name, listener);
    await this.#answered(this.#inTurn(name, () => this.#messages.subscribe(name, this.#deliver)));
  }

  unsubscribe(channel: string): void {
    this.#listeners.delete(this.#channelPrefix + channel);
    this.#stopListening(this.#channelPrefix + channel);
  }

  async publish(channel: string, message: string): Promise<void> {
    await this.#send(["PUBLISH", this.#channelPrefix + channel, message]);
  }

  async heartbeat(node: string, leaseMs: number): Promise<Roster> {
    // A node that cannot hear commands for its tables must not keep them.
    this.#checkListening();
    const [nodes, owners] = await this.#run<[string[], string[]]>(HEARTBEAT, [node, String(leaseMs)]);
    return { nodes, owners: new Map(pairsOf(owners)), epoch: this.#epoch };
  }

  async claim(table: string, node: string): Promise<Lease | null> {
    const fence = await this.#run<number>(CLAIM, [table, node]);
    return fence === 0 ? null : { table, fence };
  }

  async release({ table, fence }: Lease): Promise<void> {
    await this.#run(RELEASE, [table, String(fence)]);
  }

  async warnings(): Promise<string[]> {
    // Hosted Redis often forbids CONFIG.
    const [, fsync] = await this.#send<string[]>(["CONFIG", "GET", "appendfsync"]).catch(() => []);
    return settingWarnings(await this.#send(["INFO"]), fsync);
  }

  async close(): Promise<void> {
    for (const client of [this.#commands, this.#messages]) if (client.isOpen) client.destroy();
  }

  async #connect(): Promise<void> {
    await Promise.all([this.#commands.connect(), this.#messages.connect()]);
    this.#established = true;
  }

  readonly #deliver = (message: string, channel: string): void => {
    const listener = this.#listeners.get(channel);
    if (listener) listener(message);
    else this.#stopListening(channel);
  };

  #stopListening(channel: string): void {
    // If Redis is away, the channel's next message brings us back here.
    if (this.#messages.isReady) this.#inTurn(channel, () => this.#messages.unsubscribe(channel)).catch(() => {});
  }

  #inTurn(channel: string, change: () => Promise<unknown>): Promise<unknown> {
    const changed = this.#channelChanges.get(channel)?.then(change) ?? change();
    const forget = (): unknown => this.#channelChanges.get(channel) === turn && this.#channelChanges.delete(channel);
    const turn: Promise<unknown> = changed.then(forget, forget);
    this.#channelChanges.set(channel, turn);
    return changed;
  }

  #checkListening(): void {
    if (!this.#messages.isReady) throw new StoreUnavailable("not connected to Redis");
  }

  #answered<Reply>(reply: Promise<Reply>, timeoutMs = REPLY_TIMEOUT_MS, onTimeout?: () => void): Promise<Reply> {
    const giveUp = (): Promise<never> => {
      onTimeout?.();
      return Promise.reject(new Error("Redis did not answer"));
    };
    return within(timeoutMs, reply, giveUp).catch((error: unknown) => {
      throw new StoreUnavailable(error);
    });
  }

  /** Nothing is sent behind an overdue command: every write would restart the idle timer that replaces a dead link. */
  #ask<Reply>(send: () => Promise<Reply>, timeoutMs?: number): Promise<Reply> {
    if (this.#overdue > 0) return Promise.reject(new StoreUnavailable("Redis is not answering"));
    const reply = send();
    return this.#answered(reply, timeoutMs, () => {
      this.#overdue++;
      void Promise.allSettled([reply]).then(() => this.#overdue--);
    });
  }

  #send<Reply>(command: string[]): Promise<Reply> {
    return this.#ask(() => this.#commands.sendCommand<Reply>(command));
  }

  #run<Reply>({ sha, source }: Script, args: string[], timeoutMs?: number): Promise<Reply> {
    const evaluate = (): Promise<Reply> =>
      this.#commands.sendCommand<Reply>(["EVALSHA", sha, "0", ...args]).catch((error: Error) => {
        if (!error.message.startsWith("NOSCRIPT")) throw error;
        return this.#commands.sendCommand<Reply>(["EVAL", source, "0", ...args]);
      });
    return this.#ask(evaluate, timeoutMs);
  }
}
