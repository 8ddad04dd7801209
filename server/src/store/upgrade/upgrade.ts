import { UPGRADING } from "../layout.ts";
import { FORMAT_VERSION, type Ref, SERVER, type Store } from "../store.ts";
import { STEPS } from "./steps.ts";
import { Turn } from "./turn.ts";

/** Says that an upgrade from this format has begun, and that no node has a turn at it yet. */
export const upgradeMark = (from: number): [...Ref, string] => [...UPGRADING, JSON.stringify({ from })];

export async function isHalfUpgraded({ format, storage }: Store): Promise<boolean> {
  return format !== 1 && (await storage.get(SERVER, [UPGRADING]))[0] !== null;
}

export async function needsUpgrade(store: Store): Promise<boolean> {
  return store.format < FORMAT_VERSION || isHalfUpgraded(store);
}

async function run(store: Store, turn: Turn, tell: (progress: string) => void): Promise<void> {
  await turn.guardMain();
  for (const step of STEPS.slice(turn.from - 1)) {
    await step(store, turn, tell);
    await turn.markStepDone();
  }
  await turn.end();
}

/** Brings a store to today's format. It may be killed at any point, and several nodes may call it. */
export async function upgrade(store: Store, tell: (progress: string) => void): Promise<void> {
  await store.beginUpgrade(upgradeMark(store.format));
  for (let turn = await Turn.take(store); turn; turn = await Turn.take(store)) {
    try {
      await run(store, turn, tell);
    } catch (error) {
      if (!(await turn.isLost())) throw error;
      await Turn.watch(store);
    }
  }
}
