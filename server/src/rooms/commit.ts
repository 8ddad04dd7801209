import { Refusal } from "@baccarat/shared";
import AsyncLock from "async-lock";
import type { RoomChange } from "../store/repositories/room-change.ts";
import type { Store } from "../store/store.ts";

/** Reads, decides and commits, starting again if what was read has changed. Null means that there is nothing to do. */
export async function commitWithRetry(store: Store, decide: () => Promise<RoomChange | null>): Promise<void> {
  for (;;) {
    const outcome = (await (await decide())?.save(store)) ?? "done";
    if (outcome === "short") throw new Refusal("too-many-chips");
    if (outcome === "done") return;
  }
}

/** Makes work on one room take turns on this node. Done at once, each would make all the others start again. */
export function roomQueue(): <Result>(store: Store, room: string, work: () => Promise<Result>) => Promise<Result> {
  const locks = new WeakMap<Store, AsyncLock>();
  return (store, room, work) => {
    const lock = locks.get(store) ?? new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });
    locks.set(store, lock);
    return lock.acquire(room, work);
  };
}
