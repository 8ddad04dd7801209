import { createHash } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import { Failure } from "../failure.ts";
import { IMPORTING } from "./layout.ts";
import { type Commit, checkFormat, FORMAT_VERSION, linesOf, type Store } from "./store.ts";

// A backup is JSON Lines: a header, a line for each document and log line, and a trailer with their checksum.

const KIND = "baccarat-table-backup";
const ROWS_A_COMMIT = 2_000;
/** The longest that a server writes is a round's ledger line, at about 100 bytes a bettor. */
const LONGEST_LINE_MIB = 32;

type Row = ["doc", collection: string, key: string, value: string] | ["log", log: string, value: string];

interface Ends {
  kind?: string;
  format?: number;
  rows?: number;
  sha256?: string;
}

/** The store as it was at one moment, though servers may go on writing. */
export async function* backupLines(store: Store): AsyncGenerator<string> {
  const { docs, logs } = await store.snapshot();
  const hash = createHash("sha256");
  let rows = 0;
  const lineOf = (...row: Row): string => {
    const line = JSON.stringify(row);
    hash.update(line);
    rows++;
    return `${line}\n`;
  };
  yield `${JSON.stringify({ kind: KIND, format: FORMAT_VERSION })}\n`;
  for (const doc of docs) yield lineOf("doc", ...doc);
  for (const [log, length] of logs)
    for await (const value of linesOf(store, log, length)) yield lineOf("log", log, value);
  yield `${JSON.stringify({ rows, sha256: hash.digest("hex") })}\n`;
}

function parseLine(line: string): Row | Ends | null {
  try {
    return JSON.parse(line) as Row | Ends | null;
  } catch {
    return null;
  }
}

/** Unlike readline, this reads no further than its consumer has got, and does not wait for ever for a line to end. */
async function* linesIn(bytes: AsyncIterable<Buffer>, name: string): AsyncGenerator<string> {
  const decoder = new StringDecoder();
  let unended = "";
  for await (const chunk of bytes) {
    const [more = "", ...lines] = decoder.write(chunk).split(/\r?\n/);
    lines.unshift(unended + more);
    unended = lines.pop() as string;
    yield* lines;
    if (unended.length > LONGEST_LINE_MIB * 2 ** 20)
      throw new Failure(`${name} is not a Baccarat Table backup: it has a line of over ${LONGEST_LINE_MIB} MiB`);
  }
  if (unended) yield unended;
}

/** The rows of a backup. It throws, at the latest after the last row, unless the backup is whole. */
async function* rowsOf(bytes: AsyncIterable<Buffer>, name: string): AsyncGenerator<Row> {
  const hash = createHash("sha256");
  let header: Ends | undefined;
  let trailer: Ends | undefined;
  let number = 0;
  let rows = 0;
  for await (const text of linesIn(bytes, name)) {
    number++;
    const line = text.trim();
    if (line === "") continue;
    const parsed = parseLine(line);
    if (!header) {
      header = (parsed ?? {}) as Ends;
      if (header.kind !== KIND) throw new Failure(`${name} is not a Baccarat Table backup`);
      checkFormat(Number(header.format), name);
    } else if (!parsed || trailer) throw new Failure(`${name} is cut short or damaged at line ${number}`);
    else if (Array.isArray(parsed)) {
      hash.update(line);
      rows++;
      yield parsed;
    } else trailer = parsed;
  }
  if (!header) throw new Failure(`${name} is empty`);
  if (!trailer) throw new Failure(`${name} is cut short: it ends at line ${number}, with no closing line`);
  if (trailer.rows !== rows || trailer.sha256 !== hash.digest("hex")) {
    throw new Failure(`${name} is damaged: its contents do not match its checksum`);
  }
}

export async function checkBackup(bytes: AsyncIterable<Buffer>, name: string): Promise<number> {
  let rows = 0;
  for await (const _row of rowsOf(bytes, name)) rows++;
  return rows;
}

/** Fills an empty store from a backup that `checkBackup` has passed. */
export async function restoreBackup(store: Store, bytes: AsyncIterable<Buffer>, name: string): Promise<void> {
  const { docs, logs } = await store.snapshot();
  const isEmpty = docs.length + logs.length === 0;
  const began = isEmpty ? await store.commit({ expect: [[...IMPORTING, null]], put: [[...IMPORTING, "true"]] }) : null;
  if (began?.outcome !== "done")
    throw new Failure("The store is not empty; import needs a new folder or an empty Redis database");
  const batch: Required<Pick<Commit, "put" | "append">> = { put: [], append: [] };
  for await (const row of rowsOf(bytes, name)) {
    if (row[0] === "doc") batch.put.push([row[1], row[2], row[3]]);
    else batch.append.push([row[1], row[2]]);
    if (batch.put.length + batch.append.length < ROWS_A_COMMIT) continue;
    await store.commit({ put: batch.put.splice(0), append: batch.append.splice(0) });
  }
  await store.commit({ put: [...batch.put, [...IMPORTING, null]], append: batch.append });
}
