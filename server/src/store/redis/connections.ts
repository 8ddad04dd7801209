import { elapsedMs } from "../../clock.ts";
import { SERVER, type Shards } from "../store.ts";
import { type Client, type ClientOptions, connectOrDestroy, newClient, optionsOfUrl } from "./client.ts";

export const RECONNECT_MS = 200;

/** The way to each key's primary, on one Redis or a cluster. */
export interface Connections extends Shards {
  readonly isCluster: boolean;
  /** Rises whenever a slot has another primary. */
  readonly version: number;
  former: string[];
  primaryOf(key: string): Promise<Client>;
  /** Its slot is split between two primaries, though the one that has it no longer says so. */
  isSplit(key: string): boolean;
  /** Learns where slots have gone, from a primary that has said so. */
  follow(client: Client): Promise<void>;
  close(): void;
}

/** One Redis process. A connection to it that breaks is replaced, never mended. */
export class Endpoint {
  #client: Client | null = null;
  #attempt: Promise<Client> | null = null;
  #attemptedAt = Number.NEGATIVE_INFINITY;
  #isClosed = false;

  constructor(private readonly options: ClientOptions) {}

  get ready(): Client | null {
    return this.#client?.isReady ? this.#client : null;
  }

  /** Callers share an attempt, and its outcome stands for a moment after it. */
  connect(): Promise<Client> {
    if (this.#isClosed) return Promise.reject(new Error("the connection is closed"));
    if (this.#attempt && (this.ready || elapsedMs() < this.#attemptedAt + RECONNECT_MS)) return this.#attempt;
    this.#client?.destroy();
    this.#client = newClient(this.options);
    this.#attemptedAt = Number.POSITIVE_INFINITY;
    this.#attempt = connectOrDestroy(this.#client).finally(() => {
      this.#attemptedAt = elapsedMs();
    });
    return this.#attempt;
  }

  close(): void {
    this.#isClosed = true;
    this.#client?.destroy();
  }
}

export function singleRedis(url: string): Connections {
  const endpoint = new Endpoint(optionsOfUrl(url));
  const { host } = new URL(url);
  return {
    isCluster: false,
    version: 0,
    names: [SERVER],
    former: [],
    of: () => SERVER,
    addressOf: () => host,
    primaryOf: () => endpoint.connect(),
    isSplit: () => false,
    follow: () => Promise.reject(new Error("it is a node of a Redis Cluster; use --redis-cluster")),
    close: () => endpoint.close(),
  };
}
