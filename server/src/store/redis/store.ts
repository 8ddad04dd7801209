import { Failure } from "../../failure.ts";
import { checkFormat, FORMAT_VERSION, type Ref, type Store, StoreUnavailable } from "../store.ts";
import { closeFormat1 } from "./format-1.ts";
import { RedisLeases } from "./leases.ts";
import { type Client, clientFor, RedisLink } from "./link.ts";
import { RedisMessages } from "./messages.ts";
import { ROOT } from "./scripts.ts";
import { RedisStorage } from "./storage.ts";

const FORMAT_KEY = `${ROOT}format`;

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
  readonly #clients: [commands: Client, subscriber: Client];
  readonly #link: RedisLink;
  #established = false;

  static async open(url: string, access: "write" | "read"): Promise<RedisStore> {
    if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
      throw new Failure("The Redis address must look like redis://host:6379");
    }
    // The rest of the address may hold a password.
    const where = `Redis at ${new URL(url).host}`;
    let store: RedisStore | undefined;
    try {
      store = new RedisStore(url);
      await Promise.all(store.#clients.map((client) => client.connect()));
      store.#established = true;
      if (access === "write") await store.#link.send(["SETNX", FORMAT_KEY, String(FORMAT_VERSION)]);
      const format = await store.#link.send<string | null>(["GET", FORMAT_KEY]);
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

  private constructor(url: string) {
    const isEstablished = (): boolean => this.#established;
    this.#clients = [clientFor(url, isEstablished), clientFor(url, isEstablished)];
    this.#link = new RedisLink(this.#clients[0]);
    this.messages = new RedisMessages(this.#link, this.#clients[1]);
    this.storage = new RedisStorage(this.#link, this.messages.channelPrefix);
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
    // Hosted Redis often forbids CONFIG.
    const [, fsync] = await this.#link.send<string[]>(["CONFIG", "GET", "appendfsync"]).catch(() => []);
    return settingWarnings(await this.#link.send(["INFO"]), fsync);
  }

  async close(): Promise<void> {
    for (const client of this.#clients) if (client.isOpen) client.destroy();
  }
}
