import { UPGRADING } from "../layout.ts";
import { FORMAT_VERSION, type Ref, SERVER, type Store } from "../store.ts";
import { toFormat2 } from "./format-2/step.ts";
import { toFormat3 } from "./format-3.ts";
import { UpgradeLock } from "./lock.ts";

/** Each takes a store from one format to the next. It may be killed at any point, and is then run again from its start. */
const STEPS = [toFormat2, toFormat3];

/** Says that an upgrade from this format has begun, and that no node holds its lock yet. */
export const upgradeMark = (from: number): [...Ref, string] => [...UPGRADING, JSON.stringify({ from })];

export async function isHalfUpgraded({ format, storage }: Store): Promise<boolean> {
  return format !== 1 && (await storage.get(SERVER, [UPGRADING]))[0] !== null;
}

export async function needsUpgrade(store: Store): Promise<boolean> {
  return store.format < FORMAT_VERSION || isHalfUpgraded(store);
}

/** Brings a store to today's format. It may be killed at any point, and several nodes may call it. */
export async function upgrade(store: Store, onProgress: (progress: string) => void): Promise<void> {
  await store.beginUpgrade(upgradeMark(store.format));
  for (let lock = await UpgradeLock.take(store); lock; lock = await UpgradeLock.take(store)) {
    try {
      await lock.guardMain();
      for (const step of STEPS.slice(lock.from - 1)) {
        await step(store, lock, onProgress);
        await lock.markStepDone();
      }
      await lock.end();
    } catch (error) {
      if (!(await lock.isLost())) throw error;
      await UpgradeLock.watch(store);
    }
  }
}
