import { resolve } from "node:path";
import { Failure } from "../failure.ts";
import { IMPORTING } from "./layout.ts";
import { loadFailure } from "./sqlite/load-failure.ts";
import { FORMAT_1, SERVER, type Store } from "./store.ts";
import { IMPORTING_FORMAT_1 } from "./upgrade/format-1.ts";
import { isHalfUpgraded } from "./upgrade/upgrade.ts";

export interface StoreLocation {
  data: string;
  /** Takes the place of `data` when set. */
  redis?: string | undefined;
  /** Addresses with commas between. It takes the place of both. */
  redisCluster?: string | undefined;
  /** By default, the most that each primary has been seen to have. */
  redisReplicas?: number | undefined;
  redisMayLoseData?: boolean | undefined;
  /** For SQLite: the script of a thread that does the writing. */
  writerScript?: URL;
}

async function whyUnusable(store: Store, access: "write" | "read"): Promise<string | null> {
  const [importing] = await (store.format === 1
    ? store.storage.get(FORMAT_1, [IMPORTING_FORMAT_1])
    : store.storage.get(SERVER, [IMPORTING]));
  if (importing)
    return "An import into this store has not finished; if it was interrupted, empty the store and import again";
  if (access === "write" || !(await isHalfUpgraded(store))) return null;
  return "The upgrade of this store has not finished; if it was interrupted, `baccarat serve` goes on with it";
}

/** Loads only the driver that is used. */
async function connect(
  { data, redis, redisCluster, redisReplicas, redisMayLoseData = false, writerScript }: StoreLocation,
  access: "write" | "read",
): Promise<Store> {
  if (redisCluster || redis) {
    const urls = redisCluster ? redisCluster.split(/[\s,]+/).filter(Boolean) : [redis as string];
    const { RedisStore } = await import("./redis/store.ts");
    return RedisStore.open(
      { urls, isCluster: !!redisCluster, replicas: redisReplicas, mayLoseData: redisMayLoseData },
      access,
    );
  }
  if (redisReplicas) throw new Failure("--redis-replicas needs --redis or --redis-cluster");
  const { SqliteStore } = await import("./sqlite/store.ts").catch((error: Error) => {
    throw loadFailure(error, process) ?? error;
  });
  return SqliteStore.open(resolve(data), access, writerScript);
}

/** It changes nothing in a store of an older format. */
export async function openStore(location: StoreLocation, access: "write" | "read"): Promise<Store> {
  const store = await connect(location, access);
  const reason = await whyUnusable(store, access);
  if (!reason) return store;
  await store.close();
  throw new Failure(reason);
}

export async function withStore<Result>(
  location: StoreLocation,
  access: "write" | "read",
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const store = await openStore(location, access);
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}
