import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { text as readText } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { Failure } from "../failure.ts";
import { backupText } from "../store/backup.ts";
import { isBackup } from "../store/backup-file.ts";
import { withStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { storeCommand, storeLocationOf } from "./store-options.ts";

/** A mistake such as `export data/baccarat.db` must cost nothing. */
async function checkReplaceable(file: string): Promise<void> {
  if (!existsSync(file)) return;
  const start = await readText(createReadStream(file, { end: 200 }));
  if (start !== "" && !isBackup(start)) throw new Failure(`${file} is not a backup, so it was not replaced`);
}

/** Written beside the file and then renamed, so that a failed backup never replaces a good one. */
async function writeBackup(store: Store, file: string): Promise<void> {
  await checkReplaceable(file);
  const partial = `${file}.partial`;
  try {
    // Private, because it holds undealt cards. Synced, so that a power cut after the rename does not leave it empty.
    await pipeline(backupText(store), createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  console.log(`Wrote ${file}.`);
}

function runExport(file: string, _options: unknown, command: Command): Promise<void> {
  return withStore(storeLocationOf(command), "read", (store) =>
    file === "-" ? pipeline(backupText(store), process.stdout) : writeBackup(store, file),
  );
}

export const exportCommand = storeCommand("export")
  .description("write a backup; servers may keep running")
  .argument("[file]", "where to write it; by default, standard output", "-")
  .action(runExport);
