import { MAIN } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { Batch } from "../batch.ts";
import { UPGRADING } from "../layout.ts";
import { inGroups } from "../paging.ts";
import { wakeUnfinishedTables } from "../repositories/tables.ts";
import { FORMAT_1, type Ref, SERVER, type Store } from "../store.ts";
import { copyDocs } from "./docs.ts";
import { copyLedger, moveLogs } from "./logs.ts";
import { Turn } from "./turn.ts";
import type { Work } from "./work.ts";

/** A small store is done before anyone would wonder. */
const QUIET_MS = 2_000;
const COLLECTIONS_A_DROP = 200;

/** Says that an upgrade has begun, and that no node has a turn at it yet. */
export const UPGRADE_BEGUN: [...Ref, string] = [...UPGRADING, "{}"];

export async function isHalfUpgraded({ format, storage }: Store): Promise<boolean> {
  return format !== 1 && (await storage.get(SERVER, [UPGRADING]))[0] !== null;
}

export async function needsUpgrade(store: Store): Promise<boolean> {
  return store.format === 1 || isHalfUpgraded(store);
}

async function run(store: Store, turn: Turn, tell: (progress: string) => void): Promise<void> {
  const startedAt = elapsedMs();
  const work: Work = {
    store,
    old: store.storage.contents(FORMAT_1),
    main: new Batch((commit) => turn.write(MAIN, commit)),
    server: new Batch((commit) => turn.write(SERVER, commit)),
    async report(what, done, total) {
      if ((await turn.pulse()) && elapsedMs() > startedAt + QUIET_MS) tell(`${done} of ${total} ${what}`);
    },
  };
  await turn.guardMain();
  if (!turn.isCopied) {
    const rebuys = await copyLedger(work);
    await moveLogs(work);
    await copyDocs(work, rebuys);
    await wakeUnfinishedTables(store, MAIN);
    await turn.markCopied();
  }
  await store.storage.commit(FORMAT_1, { dropLogs: await work.old.logs() });
  for (const drop of inGroups(await work.old.collections(), COLLECTIONS_A_DROP)) {
    await store.storage.commit(FORMAT_1, { drop });
  }
  await turn.end();
}

/** Turns format 1 into the room `main` of format 2. It may be killed at any point, and several nodes may call it. */
export async function upgrade(store: Store, tell: (progress: string) => void): Promise<void> {
  await store.beginUpgrade(UPGRADE_BEGUN);
  for (let turn = await Turn.take(store); turn; turn = await Turn.take(store)) {
    try {
      await run(store, turn, tell);
    } catch (error) {
      if (!(await turn.isLost())) throw error;
      await Turn.watch(store);
    }
  }
}
