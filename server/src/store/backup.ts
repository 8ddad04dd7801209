import { MAIN } from "@baccarat/shared";
import { Failure } from "../failure.ts";
import { parseAccount } from "./accounts.ts";
import { parseBackup, type Row, serializeBackup } from "./backup-file.ts";
import { Batch } from "./batch.ts";
import { ADMIN_KEY, docRow, IMPORTED_AT, IMPORTING, MEMBERS_KEY, ROOMS } from "./layout.ts";
import { pagesOf } from "./paging.ts";
import { readContest } from "./repositories/contests.ts";
import { everyRoom, markDue, readRoom } from "./repositories/rooms.ts";
import { wakeUnfinishedTables } from "./repositories/tables.ts";
import { ACCOUNTS, type Commit, FORMAT_1, FORMAT_VERSION, type Ref, SERVER, type Store } from "./store.ts";
import { HOUSE } from "./upgrade/format-1.ts";
import { upgradeMark } from "./upgrade/upgrade.ts";

/** A backup is handed around, so it holds no key that works. A restored store makes a new one. */
const LEFT_OUT: Record<string, Ref[]> = {
  [SERVER]: [ADMIN_KEY, MEMBERS_KEY, IMPORTED_AT],
  [FORMAT_1]: [[HOUSE, "adminKey"]],
};

function isLeftOut(partition: string, collection: string, key: string): boolean {
  return LEFT_OUT[partition]?.some((ref) => ref[0] === collection && ref[1] === key) ?? false;
}

/** Players come before rooms, so that none is backed up without the guests that it had. */
async function* everyRow(store: Store): AsyncGenerator<Row[]> {
  const partitions = store.format === 1 ? [FORMAT_1] : [SERVER, MAIN];
  for (const partition of partitions) {
    if (partition !== FORMAT_1) yield [["in", partition]];
    const snapshot = await store.storage.snapshot(partition);
    try {
      // A room that has been closed meanwhile may be half erased.
      if (partition !== SERVER && partition !== FORMAT_1 && !(await readRoom(store, partition))) continue;
      for (const collection of await snapshot.collections()) {
        for await (const docs of snapshot.docs(collection)) {
          if (partition === SERVER && collection === ROOMS) for (const [room] of docs) partitions.push(room);
          yield docs
            .filter(([key]) => !isLeftOut(partition, collection, key))
            .map((doc) => ["doc", collection, ...doc]);
        }
      }
      for await (const [log, { lines }] of pagesOf(snapshot, await snapshot.logs())) {
        yield lines.map((line) => ["log", log, line]);
      }
    } finally {
      await snapshot.close();
    }
  }
}

/** One moment of each room, in the store's own format, though servers may go on writing. */
export function backupText(store: Store): AsyncGenerator<string> {
  return serializeBackup(store.format, everyRow(store));
}

async function beginImport({ format, storage }: Store): Promise<void> {
  const collections = await Promise.all([SERVER, MAIN].map((partition) => storage.contents(partition).collections()));
  const commit: Commit = { expect: [[...IMPORTING, null]], put: [[...IMPORTING, "true"]] };
  if (
    format !== FORMAT_VERSION ||
    collections.flat().length > 0 ||
    (await storage.commit(SERVER, commit)).outcome !== "done"
  ) {
    throw new Failure("The store is not empty; import needs a new folder or an empty Redis database");
  }
}

/** The index of due times is backed up before the room is, and in a cluster only in part, so it can lack a contest's entries. */
async function markContestDue(store: Store, room: string): Promise<void> {
  const contest = await readContest(store, room);
  if (!contest || contest.state === "ended") return;
  if (contest.state !== "running" || contest.heats) await markDue(store, room, contest.startedAt);
  if (contest.endsAt) await markDue(store, room, contest.endsAt);
}

/** Fills an empty store from a backup that `checkBackup` has passed. One of an older format then needs its upgrade. */
export async function restoreBackup(store: Store, bytes: AsyncIterable<Buffer>, name: string): Promise<void> {
  await beginImport(store);
  let partition = SERVER;
  let format = FORMAT_VERSION;
  const batch = new Batch((commit) => store.storage.commit(partition, commit));
  for await (const row of parseBackup(bytes, name)) {
    if (row[0] === "format") format = row[1];
    else if (row[0] === "in") {
      await batch.flush();
      partition = row[1];
    } else if (row[0] === "log") await batch.add({ append: [[row[1], row[2]]] });
    // The store derives the standings from the accounts.
    else if (row[1] === ACCOUNTS && partition !== FORMAT_1)
      await batch.add({ setAccounts: [[row[2], parseAccount(row[3])]] });
    else await batch.add({ put: [[row[1], row[2], row[3]]] });
  }
  await batch.flush();
  for await (const room of everyRoom(store)) {
    await wakeUnfinishedTables(store, room);
    await markContestDue(store, room);
  }
  await store.storage.commit(SERVER, {
    put: [
      [...IMPORTING, null],
      docRow(...IMPORTED_AT, Date.now()),
      ...(format < FORMAT_VERSION ? [upgradeMark(format)] : []),
    ],
  });
}
