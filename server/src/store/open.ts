import { resolve } from "node:path";
import { Failure } from "../failure.ts";
import { IMPORTING } from "./layout.ts";
import type { Store } from "./store.ts";

export interface StoreLocation {
  data: string;
  /** Takes the place of `data` when set. */
  redis?: string | undefined;
}

/** Loads only the driver that is used. */
export async function openStore({ data, redis }: StoreLocation, access: "write" | "read"): Promise<Store> {
  const store = redis
    ? await (await import("./redis.ts")).RedisStore.open(redis, access)
    : (await import("./sqlite.ts")).SqliteStore.open(resolve(data), access);
  const [importing] = await store.get(IMPORTING);
  if (!importing) return store;
  await store.close();
  throw new Failure(
    "An import into this store has not finished; if it was interrupted, empty the store and import again",
  );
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
