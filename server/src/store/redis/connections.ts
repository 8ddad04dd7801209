import { isIP } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import pTimeout from "p-timeout";
import { RedisClient, type RedisClientOptions, RedisCluster } from "redis";
import { elapsedMs } from "../../clock.ts";

export const DEAD_LINK_MS = 8_000;
const CONNECT_MS = 1_500;
const RECONNECT_MS = 200;
/** Lets commands to a cluster's healthy shards finish on the connections that they were sent on. */
const GRACE_MS = 2_500;

/** node-redis builds a class whenever its factory's options change, which holds up every table. These never do. */
const PROTOCOL = { RESP: 2 } as const;

const SETTINGS = {
  ...PROTOCOL,
  // A command must fail while Redis is away, not wait and land later.
  disableOfflineQueue: true,
  // With the socket's timeout, this notices an idle link that has died without closing.
  pingInterval: 2_000,
} as const;

/** A client is one TCP connection for life, since WAIT speaks only of the writes made on its own connection. */
const SOCKET = { socketTimeout: DEAD_LINK_MS, connectTimeout: CONNECT_MS, reconnectStrategy: false } as const;

const hostOf = (url: string): string => new URL(url).hostname.replace(/^\[|\]$/g, "");

/** node-redis sends no server name unless it is told to, and a front that routes by name needs one. */
const serverNameFor = (host: string): { servername?: string } => (isIP(host) ? {} : { servername: host });

/** A cluster may announce its nodes by IP address, while their certificate is for the host that the operator named. */
function tlsFor(host: string, namedHosts: string[]) {
  if (!isIP(host)) return serverNameFor(host);
  return {
    ...serverNameFor(namedHosts[0] as string),
    checkServerIdentity(_: string, certificate: PeerCertificate): Error | undefined {
      const faults = [...namedHosts, host].map((each) => checkServerIdentity(each, certificate));
      return faults.includes(undefined) ? undefined : faults[0];
    },
  };
}

function optionsFor(url: string): Pick<RedisClientOptions, "url" | "socket"> {
  return { url, socket: url.startsWith("rediss:") ? { ...SOCKET, tls: true, ...serverNameFor(hostOf(url)) } : SOCKET };
}

// Every command reports its own failure.
const ignore = (): void => {};

const newClient = (url: string) =>
  RedisClient.factory(PROTOCOL)({ ...SETTINGS, ...optionsFor(url) }).on("error", ignore);

export type Client = ReturnType<typeof newClient>;

/** What was found by connecting once. It is replaced, never mended. */
interface Topology {
  connect(): Promise<unknown>;
  primaryOf(key: string): Promise<Client>;
  everyPrimary(): Promise<Client>[];
  /** Learns where a key's slot has gone. */
  follow(key: string): Promise<unknown>;
  destroy(): void;
}

function single(url: string): Topology {
  const client = newClient(url);
  return {
    connect: () => client.connect(),
    primaryOf: async () => client,
    everyPrimary: () => [Promise.resolve(client)],
    follow: () => Promise.reject(new Error("it is a node of a Redis Cluster; use --redis-cluster")),
    destroy: () => client.destroy(),
  };
}

type Address = { host: string; port: number };

function clustered(urls: string[], lastKnown: Map<string, Address>): Topology {
  const [first] = urls as [string];
  const { username, password, socket } = RedisClient.parseURL(first);
  const addressOf = ({ host, port }: Address) => ({
    host,
    port,
    ...(socket?.tls && tlsFor(host, urls.map(hostOf))),
  });
  const defaults = {
    ...SETTINGS,
    ...(username && { username }),
    ...(password && { password }),
    socket: { ...SOCKET, tls: !!socket?.tls } as typeof SOCKET,
  };
  const seeds = [...urls.map(optionsFor), ...[...lastKnown.values()].map((node) => ({ socket: addressOf(node) }))];
  const probes = seeds.map((seed) => {
    const options = { ...defaults, ...seed, socket: { ...defaults.socket, ...seed.socket } };
    return { seed, client: RedisClient.factory(PROTOCOL)(options as typeof defaults).on("error", ignore) };
  });
  const endProbes = (): void => {
    for (const { client } of probes) client.destroy();
  };
  /** node-redis tries its seeds one after another, so a silent one would use up the time. All are asked at once. */
  const firstToAnswer = (): Promise<(typeof seeds)[number]> =>
    Promise.any(
      probes.map(async ({ seed, client }) => {
        await client.connect();
        const slots = await client.sendCommand<unknown[]>(["CLUSTER", "SLOTS"]);
        return slots.length > 0 ? seed : Promise.reject(new Error("no node serves one of the cluster's slots"));
      }),
    )
      .catch(({ errors }: AggregateError) => Promise.reject(errors[0]))
      .finally(endProbes);
  const rootNodes: typeof seeds = [];
  const cluster = RedisCluster.factory(PROTOCOL)({
    ...PROTOCOL,
    rootNodes,
    defaults,
    nodeAddressMap: (address) =>
      addressOf({ host: address.replace(/:\d+$/, ""), port: Number(address.split(":").at(-1)) }),
    // So that a shard which is down does not keep the others from being reached.
    minimizeConnections: true,
  });
  let cause: unknown;
  cluster.on("error", (error) => {
    cause = error;
  });
  return {
    async connect() {
      rootNodes.push(await firstToAnswer());
      await cluster.connect().catch((error: unknown) => Promise.reject(cause ?? error));
      lastKnown.clear();
      for (const { address, host, port } of cluster.masters) lastKnown.set(address, { host, port });
    },
    everyPrimary: () => cluster.masters.map(async (node) => (await cluster.nodeClient(node)) as unknown as Client),
    async primaryOf(key) {
      try {
        return (await cluster.getNodeClientForKey(key)) as unknown as Client;
      } catch (error) {
        // A map of slots that was read during a failover can have a hole, on which node-redis trips.
        throw error instanceof TypeError ? new Error("no node serves one of the cluster's slots") : error;
      }
    },
    follow: (key) => cluster.exists(key),
    destroy() {
      endProbes();
      cluster.destroy();
    },
  };
}

export async function connectOrDestroy<Opened extends Pick<Topology, "connect" | "destroy">>(
  opening: Opened,
): Promise<Opened> {
  try {
    await pTimeout(opening.connect(), { milliseconds: CONNECT_MS, message: "Redis did not answer" });
    return opening;
  } catch (error) {
    opening.destroy();
    throw error;
  }
}

/** The way to each key's primary, on one Redis or a cluster. It connects afresh when that way is broken. */
export class Connections {
  readonly #make: () => Topology;
  readonly #open = new Set<Topology>();
  #current: Topology | null = null;
  #renewal: Promise<Topology> | null = null;
  #renewedAt = Number.NEGATIVE_INFINITY;
  #isClosed = false;

  constructor(urls: string[], isCluster: boolean) {
    const lastKnown = new Map();
    this.#make = () => (isCluster ? clustered(urls, lastKnown) : single(urls[0] as string));
  }

  async primaryOf(key: string): Promise<Client> {
    const known = await this.#current?.primaryOf(key).catch(ignore);
    return known?.isReady ? known : (await this.#renew()).primaryOf(key);
  }

  everyPrimary(): Promise<Client>[] {
    return this.#current?.everyPrimary() ?? [];
  }

  async follow(key: string): Promise<void> {
    await this.#current?.follow(key);
  }

  close(): void {
    this.#isClosed = true;
    for (const topology of this.#open) topology.destroy();
  }

  /** Callers share an attempt, and its outcome stands for a moment after it. */
  #renew(): Promise<Topology> {
    if (this.#isClosed) return Promise.reject(new Error("the store is closed"));
    if (this.#renewal && elapsedMs() < this.#renewedAt + RECONNECT_MS) return this.#renewal;
    this.#renewedAt = Number.POSITIVE_INFINITY;
    const fresh = this.#make();
    this.#open.add(fresh);
    const retire = (topology: Topology | null): void => {
      if (topology) setTimeout(() => this.#open.delete(topology) && topology.destroy(), GRACE_MS).unref();
    };
    this.#renewal = connectOrDestroy(fresh).finally(() => {
      this.#renewedAt = elapsedMs();
    });
    this.#renewal.then(
      () => {
        retire(this.#current);
        this.#current = fresh;
      },
      () => retire(fresh),
    );
    return this.#renewal;
  }
}
