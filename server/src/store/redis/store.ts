import { Failure } from "../../failure.ts";
import { checkFormat, FORMAT_VERSION, type Ref, type Storage, type Store, StoreUnavailable } from "../store.ts";
import { Connections } from "./connections.ts";
import { CanLoseData } from "./durability.ts";
import { FORMAT_KEY, raiseFormat } from "./format.ts";
import { closeFormat1 } from "./format-1.ts";
import { RedisLeases } from "./leases.ts";
import { RedisLink } from "./link.ts";
import { RedisMessages } from "./messages.ts";
import type { Requirements } from "./primaries.ts";
import { TooFewReplicas } from "./replicas.ts";
import { withReplyTimeout } from "./replies.ts";
import { ROOT } from "./scripts.ts";
import { redisStorage } from "./storage.ts";

export interface RedisLocation extends Requirements {
  /** One, or some of a cluster's nodes. */
  urls: string[];
}

function explainChannels(error: Error): never {
  throw /NOPERM/.test(error.message) ? new Error(`its user may not publish; give it &${ROOT}* and +publish`) : error;
}

export class RedisStore implements Store {
  format = FORMAT_VERSION;
  readonly warnings: string[] = [];
  readonly storage: Storage;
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
      const info = await store.#link
        .send<string>(FORMAT_KEY, ["INFO", "cluster"], { skipsChecks: true })
        .catch(() => "");
      if (!isCluster && info.includes("cluster_enabled:1"))
        throw new Failure(`${where} is a node of a cluster; use --redis-cluster`);
      if (access === "write") {
        // A user who lacks the channels is told so here, and not by a script.
        await store.messages.publish("start", "").catch(explainChannels);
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
    this.#connections = new Connections(urls, isCluster);
    this.#link = new RedisLink(this.#connections, location, access === "write");
    const database = Number(new URL(urls[0] as string).pathname.slice(1)) || 0;
    this.messages = new RedisMessages(this.#link, this.#connections, `${ROOT}db${database}:`, isCluster);
    this.storage = redisStorage(this.#link, this.messages, () => this.format === 1);
    this.leases = new RedisLeases(this.#link, this.messages);
  }

  async beginUpgrade(mark: [...Ref, string]): Promise<void> {
    await closeFormat1(this.#link, mark);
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
    const asked = this.#connections.everyPrimary().map(async (connecting) => {
      const client = await withReplyTimeout(connecting);
      await primaries.admit(client);
      return primaries.warningOf(client);
    });
    for (const result of await Promise.allSettled(asked)) {
      if (result.status === "rejected" && result.reason instanceof CanLoseData) throw result.reason;
      if (result.status === "fulfilled" && result.value && !this.warnings.includes(result.value))
        this.warnings.push(result.value);
    }
  }

  async close(): Promise<void> {
    this.messages.close();
    this.#connections.close();
  }
}
