import { isDeepStrictEqual } from "node:util";
import slotOf from "cluster-key-slot";
import pTimeout from "p-timeout";
import { elapsedMs } from "../../clock.ts";
import { type Client, CONNECT_MS, hostOf, optionsOfNode } from "./client.ts";
import { type Connections, Endpoint, RECONNECT_MS } from "./connections.ts";
import { SlotMap, type SlotRange } from "./slot-map.ts";

/** So that a node also finds a new shard, on which it has no room yet. */
const REFRESH_EVERY_MS = 1_000;
/** Longer than a WAIT can block a connection. */
const ANSWER_MS = 800;
const UNSERVED = "no node serves one of the cluster's slots";

type SlotsReply = [from: number, to: number, primary: [host: string | null, port: number]][];

async function readRanges(client: Client): Promise<SlotRange[]> {
  const slots = await client.sendCommand<SlotsReply>(["CLUSTER", "SLOTS"]);
  if (slots.length === 0) throw new Error(UNSERVED);
  // A node that announces no host is at the one that was asked.
  const asked = (client.options.socket as { host: string }).host;
  const ranges = slots.map(([from, to, [host, port]]): SlotRange => [from, to, `${host || asked}:${port}`]);
  return ranges.sort(([a], [b]) => a - b);
}

async function readImporting(endpoint: Endpoint): Promise<number[]> {
  const nodes = await (await endpoint.connect()).sendCommand<string>(["CLUSTER", "NODES"]);
  return [...nodes.matchAll(/\[(\d+)-<-/g)].map(([, slot]) => Number(slot));
}

const firstAnswer = (asked: Promise<SlotRange[]>[], milliseconds: number): Promise<SlotRange[]> =>
  pTimeout(
    Promise.any(asked).catch(({ errors }: AggregateError) => Promise.reject(errors[0])),
    { milliseconds, message: "Redis did not answer" },
  );

/**
 * A Redis Cluster, with a connection to each primary that fails and is replaced by itself. The cluster client of
 * node-redis cannot keep a command and its WAIT on one connection, or give up one shard's and keep the rest.
 */
export class RedisCluster implements Connections {
  readonly isCluster = true;
  version = 0;
  former: string[] = [];
  #ranges: SlotRange[] = [];
  #map = new SlotMap([]);
  readonly #endpoints = new Map<string, Endpoint>();
  readonly #probes = new Set<Endpoint>();
  /** By primary, the slots that were on their way to it when another failed over. */
  readonly #importing = new Map<string, number[]>();
  #refreshing: Promise<void> | null = null;
  #refreshedAt = Number.NEGATIVE_INFINITY;
  #isClosed = false;

  constructor(private readonly urls: string[]) {}

  get names(): string[] {
    return this.#map.names;
  }

  of(partition: string): string {
    return this.#map.shardOf(partition);
  }

  addressOf(partition: string): string {
    return this.#map.addressOf(partition) ?? "";
  }

  async primaryOf(key: string): Promise<Client> {
    const ready = this.#endpoints.get(this.#map.primaryOf(key) ?? "")?.ready;
    if (ready && elapsedMs() > this.#refreshedAt + REFRESH_EVERY_MS) this.#refresh().catch(() => {});
    if (ready) return ready;
    // Its primary may have been replaced.
    await this.#refresh();
    const address = this.#map.primaryOf(key);
    if (!address) throw new Error(UNSERVED);
    return this.#endpointAt(address).connect();
  }

  isSplit(key: string): boolean {
    return this.#importing.size > 0 && [...this.#importing.values()].some((slots) => slots.includes(slotOf(key)));
  }

  follow(client: Client): Promise<void> {
    return this.#refresh(client);
  }

  close(): void {
    this.#isClosed = true;
    for (const endpoint of [...this.#endpoints.values(), ...this.#probes]) endpoint.close();
  }

  #endpointAt(address: string): Endpoint {
    const endpoint = this.#endpoints.get(address) ?? new Endpoint(optionsOfNode(address, this.urls));
    this.#endpoints.set(address, endpoint);
    if (this.#isClosed) endpoint.close();
    return endpoint;
  }

  /** Callers share an attempt. Its outcome stands for a moment after it, unless a primary knows better. */
  #refresh(informed?: Client): Promise<void> {
    if (this.#isClosed) return Promise.reject(new Error("the connection is closed"));
    if (this.#refreshing && elapsedMs() < this.#refreshedAt + (informed ? 0 : RECONNECT_MS)) return this.#refreshing;
    this.#refreshedAt = Number.POSITIVE_INFINITY;
    // One that is importing a slot does not hear of a failover of the primary that has it.
    const others = [...this.#endpoints].filter(([address]) => !this.#importing.has(address));
    const clients = informed ? [informed] : others.flatMap(([, { ready }]) => ready ?? []);
    this.#refreshing = firstAnswer(clients.map(readRanges), ANSWER_MS)
      .catch(() => this.#probe())
      .then((ranges) => this.#adopt(ranges))
      .finally(() => {
        this.#refreshedAt = elapsedMs();
      });
    return this.#refreshing;
  }

  /** All are asked at once, so that a silent one does not use up the time. */
  #probe(): Promise<SlotRange[]> {
    if (this.#isClosed) return Promise.reject(new Error("the connection is closed"));
    const seeds = this.urls.map((url) => `${hostOf(url)}:${new URL(url).port || 6379}`);
    for (const address of new Set([...seeds, ...this.#map.primaries]))
      this.#probes.add(new Endpoint(optionsOfNode(address, this.urls)));
    const asked = [...this.#probes].map((probe) => probe.connect().then(readRanges));
    return firstAnswer(asked, CONNECT_MS).finally(() => {
      for (const probe of this.#probes) probe.close();
      this.#probes.clear();
    });
  }

  async #adopt(ranges: SlotRange[]): Promise<void> {
    const map = isDeepStrictEqual(ranges, this.#ranges) ? this.#map : new SlotMap(ranges, this.#map);
    const hasNewPrimary = map.primaries.some((primary) => !this.#map.primaries.includes(primary));
    await this.#findSplitSlots(hasNewPrimary ? map.primaries : [...this.#importing.keys()]);
    if (map === this.#map) return;
    [this.#ranges, this.#map] = [ranges, map];
    this.version++;
    for (const [address, endpoint] of this.#endpoints) {
      if (map.primaries.includes(address)) continue;
      endpoint.close();
      this.#endpoints.delete(address);
      this.#importing.delete(address);
    }
  }

  /**
   * A primary refuses scripts in a slot that it is giving away, but Redis 7 does not tell its replica. Once promoted,
   * that would run them on the keys that are left. Only the receiving primary still knows, so it is asked first.
   */
  async #findSplitSlots(primaries: string[]): Promise<void> {
    const ask = async (address: string): Promise<void> => {
      const slots = await pTimeout(readImporting(this.#endpointAt(address)), { milliseconds: ANSWER_MS });
      if (slots.length > 0) this.#importing.set(address, slots);
      else this.#importing.delete(address);
    };
    await Promise.allSettled(primaries.map(ask));
  }
}
