import { createReadStream } from "node:fs";
import { open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { newId } from "../secrets.ts";
import { restoreBackup } from "../store/backup.ts";
import { checkBackup } from "../store/backup-file.ts";
import { withStore } from "../store/open.ts";
import { needsUpgrade, upgrade } from "../store/upgrade/upgrade.ts";
import { storeCommand, storeLocationOf } from "./store-options.ts";

/** A backup is read twice: whole, before anything is written, and then into the store. */
type Reads = [first: () => AsyncIterable<Buffer>, second: () => AsyncIterable<Buffer>];

/** A pipe can be read only once, so it is copied on the way. */
async function readsOfInput(): Promise<Reads> {
  const path = join(tmpdir(), `baccarat-import-${newId()}`);
  const copy = await open(path, "wx+", 0o600);
  // It holds undealt cards. With no name, it goes with the process however that ends.
  await rm(path);
  async function* copying(): AsyncGenerator<Buffer> {
    for await (const chunk of process.stdin) {
      await copy.appendFile(chunk);
      yield chunk;
    }
  }
  return [copying, () => copy.createReadStream({ start: 0 })];
}

async function runImport(file: string, _options: unknown, command: Command): Promise<void> {
  const readFile = (): AsyncIterable<Buffer> => createReadStream(file);
  const [first, second] = file === "-" ? await readsOfInput() : [readFile, readFile];
  const name = file === "-" ? "The input" : file;
  const rows = await checkBackup(first(), name);
  await withStore(storeLocationOf(command), "write", async (store) => {
    await restoreBackup(store, second(), name);
    if (await needsUpgrade(store)) await upgrade(store, (progress) => console.log(`Upgrading: ${progress}`));
  });
  console.log(`Imported ${rows} records.`);
}

export const importCommand = storeCommand("import")
  .description("read a backup into an empty store of either kind")
  .argument("[file]", "the backup; by default, standard input", "-")
  .action(runImport);
