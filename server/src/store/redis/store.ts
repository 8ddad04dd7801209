import { Failure } from "../../failure.ts";
import {
  channelIn,
  checkFormat,
  FORMAT_VERSION,
  type Ref,
  SERVER,
  type Storage,
  type Store,
  StoreUnavailable,
} from "../store.ts";
import { RedisCluster } from "./cluster.ts";
import { type Connections, singleRedis } from "./connections.ts";
import { CanLoseData } from "./durability.ts";
import { FORMAT_KEY, raiseFormat } from "./format.ts";
import { closeFormat1 } from "./format-1.ts";
import { LastReads } from "./last-reads.ts";
import { RedisLeases } from "./leases.ts";
import { RedisLink } from "./link.ts";
import { RedisMessages } from "./messages.ts";
import type { Requirements } from "./primaries.ts";
import { TooFewReplicas } from "./replicas.ts";
import { withReplyTimeout } from "./replies.ts";
import { GET, prefixOf, ROOT } from "./scripts.ts";
import { redisStorage } from "./storage.ts";

export interface RedisLocation extends Requirements {
  /** One, or some of a cluster's nodes. */
  urls: string[];
}

function explainChannels(error: Error): never {
  if (/unknown command/.test(error.message))
    throw new Error("a cluster needs Redis 7 or later, for its sharded channels");
  throw /NOPERM/.test(error.message) ? new Error(`its user may not publish; give it &${ROOT}* and +publish`) : error;
}

export class RedisStore implements Store {
  format = FORMAT_VERSION;
  readonly warnings: string[] = [];
  readonly storage: Storage;
  readonly messages: RedisMessages;
  readonly leases: RedisLeases;
  readonly shards: Connections;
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
      // It finds a cluster's shards.
      await store.shards.primaryOf(SERVER);
      await store.messages.open();
      const info = await store.#link
        .send<string>(FORMAT_KEY, ["INFO", "cluster"], { skipsChecks: true })
        .catch(() => "");
      if (!isCluster && info.includes("cluster_enabled:1"))
        throw new Failure(`${where} is a node of a cluster; use --redis-cluster`);
      if (access === "write") {
        // A user who lacks the channels is told so here, and not by a script.
        await store.messages.publish(channelIn(SERVER, "start"), "").catch(explainChannels);
        await store.#checkPrimaries();
        await store.#markIfNew();
      }
      const format = await store.#link.send<string | null>(FORMAT_KEY, ["GET", FORMAT_KEY]);
      if (format === null) throw new Failure(`There is no Baccarat Table data in ${where}`);
      checkFormat(Number(format), where);
      store.format = Number(format);
      if (access === "write") await store.#link.lossGuard.begin();
      return store;
    } catch (error) {
      await store?.close();
      if (error instanceof Failure) throw error;
      const cause = (error instanceof StoreUnavailable ? error.cause : error) as NodeJS.ErrnoException;
      throw new Failure(`Cannot use ${where}: ${cause.message || cause.code || cause}`);
    }
  }

  private constructor(location: RedisLocation, access: "write" | "read") {
    const { urls, isCluster } = location;
    this.shards = isCluster ? new RedisCluster(urls) : singleRedis(urls[0] as string);
    this.#link = new RedisLink(this.shards, location, access === "write");
    const database = Number(new URL(urls[0] as string).pathname.slice(1)) || 0;
    this.messages = new RedisMessages(this.#link, this.shards, `${ROOT}db${database}:`);
    const readServer = (refs: Ref[]): Promise<(string | null)[]> => this.#link.run(GET, prefixOf(SERVER), refs.flat());
    const lastReads = isCluster && access === "write" ? new LastReads(this.messages, readServer) : null;
    this.storage = redisStorage(this.#link, this.messages, lastReads, () => this.format === 1);
    this.leases = new RedisLeases(this.#link, this.messages, this.shards, lastReads);
  }

  async beginUpgrade(mark: [...Ref, string]): Promise<void> {
    // Format 1 never ran on a cluster, which would refuse its scripts.
    if (!this.shards.isCluster) await closeFormat1(this.#link, mark);
    if (this.format !== 1 && this.format < FORMAT_VERSION) await raiseFormat(this.#link, mark);
    this.format = FORMAT_VERSION;
  }

  /** A replica that has only just joined is sent nothing for up to a second, which must not fail a start. */
  async #markIfNew(tries = 3): Promise<void> {
    await this.#link
      .send(FORMAT_KEY, ["SETNX", FORMAT_KEY, String(FORMAT_VERSION)])
      .catch((error: Error) =>
        tries > 1 && error.cause instanceof TooFewReplicas ? this.#markIfNew(tries - 1) : Promise.reject(error),
      );
  }

  /** One that is down now is asked before it is first used. */
  async #checkPrimaries(): Promise<void> {
    const { primaries } = this.#link;
    const asked = this.shards.names.map(async (shard) => {
      const client = await withReplyTimeout(this.shards.primaryOf(shard));
      await primaries.admit(client);
      return primaries.warningsOf(client);
    });
    for (const result of await Promise.allSettled(asked)) {
      if (result.status === "rejected" && result.reason instanceof CanLoseData) throw result.reason;
      if (result.status === "fulfilled")
        this.warnings.push(...result.value.filter((each) => !this.warnings.includes(each)));
    }
  }

  async close(): Promise<void> {
    this.messages.close();
    this.shards.close();
  }
}
