import { resolve } from "node:path";
import { Failure } from "../failure.ts";
import { IMPORTING } from "./layout.ts";
import { FORMAT_1, SERVER, type Store } from "./store.ts";
import { IMPORTING_FORMAT_1 } from "./upgrade/format-1.ts";
import { isHalfUpgraded } from "./upgrade/upgrade.ts";

export interface StoreLocation {
  data: string;
  /** Takes the place of `data` when set. */
  redis?: string | undefined;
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

/** Loads only the driver that is used. It changes nothing in a store of an older format. */
export async function openStore({ data, redis }: StoreLocation, access: "write" | "read"): Promise<Store> {
  const store = redis
    ? await (await import("./redis/store.ts")).RedisStore.open(redis, access)
    : (await import("./sqlite/store.ts")).SqliteStore.open(resolve(data), access);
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
