import { MAIN } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { Batch } from "../batch.ts";
import { inGroups } from "../paging.ts";
import { wakeUnfinishedTables } from "../repositories/tables.ts";
import { FORMAT_1, SERVER, type Store } from "../store.ts";
import { copyDocs } from "./docs.ts";
import { toFormat3 } from "./format-3.ts";
import { copyLedger, moveLogs } from "./logs.ts";
import type { Turn } from "./turn.ts";
import type { Work } from "./work.ts";

/** A small store is done before anyone would wonder. */
const QUIET_MS = 2_000;
const COLLECTIONS_A_DROP = 200;

/** It may be killed at any point, and is then run again from its start. */
type Step = (store: Store, turn: Turn, tell: (progress: string) => void) => Promise<void>;

/** Format 1 had one house and no partitions. It becomes the room `main`. */
const toFormat2: Step = async (store, turn, tell) => {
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
};

/** Each takes a store from one format to the next: the first from format 1. */
export const STEPS: readonly Step[] = [toFormat2, toFormat3];
