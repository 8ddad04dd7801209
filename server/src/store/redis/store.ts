import { Failure } from "../../failure.ts";
import { checkFormat, FORMAT_VERSION, type Ref, type Store, StoreUnavailable } from "../store.ts";
import { Connections } from "./connections.ts";
import { closeFormat1 } from "./format-1.ts";
import { RedisLeases } from "./leases.ts";
import { RedisLink } from "./link.ts";
import { RedisMessages } from "./messages.ts";
import { ROOT } from "./scripts.ts";
import { RedisStorage } from "./storage.ts";

const FORMAT_KEY = `${ROOT}format`;

export interface RedisLocation {
  /** One, or some of a cluster's nodes. */
  urls: string[];
  isCluster: boolean;
  /** How many must hold a commit before anybody is told of it. */
  replicas: number;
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
  readonly storage: RedisStorage;
  readonly messages: RedisMessages;
  readonly leases: RedisLeases;
  readonly #connections: Connections;
  readonly #link: RedisLink;

  static async open(location: RedisLocation, access: "write" | "read"): Promise<RedisStore> {
    const { urls, isCluster } = location;
    if (urls.length === 0 || urls.some((url) => !/^rediss?:\/\//.test(url) || !URL.canParse(url))) {
      throw new Failure("The Redis address must look like redis://host:6379");
    }
    // The rest of an address may hold a password.
    const where = `${isCluster ? "the Redis Cluster" : "Redis"} at ${urls.map((url) => new URL(url).host).join(", ")}`;
    let store: RedisStore | undefined;
    try {
      store = new RedisStore(location, access);
      await store.messages.open();
      const info = await store.#link.send<string>(FORMAT_KEY, ["INFO", "cluster"], { isPassing: true }).catch(() => "");
      if (!isCluster && info.includes("cluster_enabled:1"))
        throw new Failure(`${where} is a node of a cluster; use --redis-cluster`);
      if (access === "write") await store.#link.send(FORMAT_KEY, ["SETNX", FORMAT_KEY, String(FORMAT_VERSION)]);
      const format = await store.#link.send<string | null>(FORMAT_KEY, ["GET", FORMAT_KEY]);
      if (format === null) throw new Failure(`There is no Baccarat Table data in ${where}`);
      checkFormat(Number(format), where);
      store.storage.isFormat1 = format === "1";
      return store;
    } catch (error) {
      await store?.close();
      if (error instanceof Failure) throw error;
      const cause = (error instanceof StoreUnavailable ? error.cause : error) as NodeJS.ErrnoException;
      throw new Failure(`Cannot use ${where}: ${cause.message || cause.code}`);
    }
  }

  private constructor({ urls, isCluster, replicas }: RedisLocation, access: "write" | "read") {
    this.#connections = new Connections(urls, isCluster);
    this.#link = new RedisLink(this.#connections, replicas, access === "write");
    const database = Number(new URL(urls[0] as string).pathname.slice(1)) || 0;
    this.messages = new RedisMessages(
      this.#link,
      this.#connections,
      `${ROOT}db${database}:`,
      isCluster || replicas > 0,
    );
    this.storage = new RedisStorage(this.#link, this.messages);
    this.leases = new RedisLeases(this.#link, this.messages);
  }

  get format(): number {
    return this.storage.isFormat1 ? 1 : FORMAT_VERSION;
  }

  async beginUpgrade(mark: [...Ref, string]): Promise<void> {
    await closeFormat1(this.#link, mark);
    this.storage.isFormat1 = false;
  }

  async warnings(): Promise<string[]> {
    // Hosted Redis often forbids both.
    const ask = <Reply>(command: string[]): Promise<Reply> => this.#link.send(FORMAT_KEY, command, { isPassing: true });
    const [, fsync] = await ask<string[]>(["CONFIG", "GET", "appendfsync"]).catch(() => []);
    return settingWarnings(await ask<string>(["INFO"]).catch(() => ""), fsync);
  }

  async close(): Promise<void> {
    this.messages.close();
    this.#connections.close();
  }
}
