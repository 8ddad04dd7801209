import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { Command } from "commander";
import { checkBackup, restoreBackup } from "../store/backup.ts";
import { withStore } from "../store/open.ts";
import { storeLocationOf, withStoreOptions } from "./store-options.ts";

async function runImport(file: string, _options: unknown, command: Command): Promise<void> {
  // A backup is read twice: whole, before anything is written, and then into the store.
  const piped = file === "-" ? await buffer(process.stdin) : null;
  const name = piped ? "The input" : file;
  async function* lines(): AsyncGenerator<string> {
    yield* createInterface({ input: piped ? Readable.from(piped) : createReadStream(file), crlfDelay: Infinity });
  }
  const rows = await checkBackup(lines(), name);
  await withStore(storeLocationOf(command), "write", (store) => restoreBackup(store, lines(), name));
  console.log(`Imported ${rows} records.`);
}

export function importCommand(): Command {
  const command = new Command("import")
    .description("read a backup into an empty store of either kind")
    .argument("[file]", "the backup; by default, standard input", "-");
  return withStoreOptions(command).action(runImport);
}
