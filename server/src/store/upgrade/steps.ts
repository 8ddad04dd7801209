import { MAIN } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { Batch } from "../batch.ts";
import { ROOMS_DUE } from "../layout.ts";
import { inGroups, sortedDocs } from "../paging.ts";
import { readContest } from "../repositories/contests.ts";
import { readRoom } from "../repositories/rooms.ts";
import { wakeUnfinishedTables } from "../repositories/tables.ts";
import { FORMAT_1, SERVER, type Store } from "../store.ts";
import { copyDocs } from "./docs.ts";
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

/** Format 2 kept a time at which to delete each guest's room. */
const toFormat3: Step = async (store, turn) => {
  for await (const page of sortedDocs(store, SERVER, ROOMS_DUE)) {
    for (const [key, stored] of page) {
      const id = JSON.parse(stored) as string;
      const [room, contest] = await Promise.all([readRoom(store, id), readContest(store, id)]);
      // A closed room has yet to be erased, and a contest's tables may have yet to be told of it.
      if (room && !contest) await turn.write(SERVER, { put: [[ROOMS_DUE, key, null]] });
    }
    await turn.pulse();
  }
};

/** Each takes a store from one format to the next: the first from format 1. */
export const STEPS: readonly Step[] = [toFormat2, toFormat3];
