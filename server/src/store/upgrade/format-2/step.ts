import { MAIN } from "@baccarat/shared";
import { elapsedMs } from "../../../clock.ts";
import { Batch } from "../../batch.ts";
import { inGroups } from "../../paging.ts";
import { wakeUnfinishedTables } from "../../repositories/tables.ts";
import { FORMAT_1, SERVER, type Store } from "../../store.ts";
import type { UpgradeLock } from "../lock.ts";
import type { CopyContext } from "./context.ts";
import { copyDocs } from "./docs.ts";
import { copyLedger, moveLogs } from "./logs.ts";

/** A small store is done before anyone would wonder. */
const QUIET_MS = 2_000;
const COLLECTIONS_A_DROP = 200;

/** Format 1 had one house and no partitions. It becomes the room `main`. */
export async function toFormat2(store: Store, lock: UpgradeLock, onProgress: (text: string) => void): Promise<void> {
  const startedAt = elapsedMs();
  const context: CopyContext = {
    store,
    old: store.storage.contents(FORMAT_1),
    main: new Batch((commit) => lock.write(MAIN, commit)),
    server: new Batch((commit) => lock.write(SERVER, commit)),
    async report(what, done, total) {
      if ((await lock.heartbeat()) && elapsedMs() > startedAt + QUIET_MS) onProgress(`${done} of ${total} ${what}`);
    },
  };
  if (!lock.isCopied) {
    const rebuys = await copyLedger(context);
    await moveLogs(context);
    await copyDocs(context, rebuys);
    await wakeUnfinishedTables(store, MAIN);
    await lock.markCopied();
  }
  await store.storage.commit(FORMAT_1, { dropLogs: await context.old.logs() });
  for (const drop of inGroups(await context.old.collections(), COLLECTIONS_A_DROP)) {
    await store.storage.commit(FORMAT_1, { drop });
  }
}
