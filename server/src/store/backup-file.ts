import { createHash } from "node:crypto";
import { Failure } from "../failure.ts";
import { readLines } from "../lines.ts";
import { checkFormat, FORMAT_1 } from "./store.ts";

// A backup is JSON Lines: a header, rows, and a trailer with their checksum.

const KIND = "baccarat-table-backup";
/** The longest that a server writes is a round's ledger line, at about 100 bytes a bettor. */
const LONGEST_LINE_MIB = 32;

/** A partition's documents and then its log lines follow its name. Format 1 names none. */
export type Row =
  | ["in", partition: string]
  | ["doc", collection: string, key: string, value: string]
  | ["log", log: string, value: string];

interface HeaderOrTrailer {
  kind?: string;
  format?: number;
  rows?: number;
  sha256?: string;
}

export async function* serializeBackup(format: number, pages: AsyncIterable<Row[]>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  let rows = 0;
  yield `${JSON.stringify({ kind: KIND, format })}\n`;
  for await (const page of pages) {
    const lines = page.map((row) => JSON.stringify(row));
    for (const line of lines) hash.update(line);
    rows += lines.length;
    if (lines.length > 0) yield `${lines.join("\n")}\n`;
  }
  yield `${JSON.stringify({ rows, sha256: hash.digest("hex") })}\n`;
}

/** Whether a file that starts so is a backup, whole or not. */
export function isBackup(start: string): boolean {
  return start.trimStart().startsWith(`{"kind":"${KIND}"`);
}

function parseLine(line: string): Row | HeaderOrTrailer | null {
  try {
    return JSON.parse(line) as Row | HeaderOrTrailer | null;
  } catch {
    return null;
  }
}

/** The rows of a backup. It throws, at the latest after the last row, unless the backup is whole. */
export async function* parseBackup(
  bytes: AsyncIterable<Buffer>,
  name: string,
): AsyncGenerator<Row | ["format", number]> {
  const hash = createHash("sha256");
  let header: HeaderOrTrailer | undefined;
  let trailer: HeaderOrTrailer | undefined;
  let lastLine = 0;
  let rows = 0;
  const tooLong = (): Failure =>
    new Failure(`${name} is not a Baccarat Table backup: it has a line of over ${LONGEST_LINE_MIB} MiB`);
  for await (const [number, text] of readLines(bytes, LONGEST_LINE_MIB * 2 ** 20, tooLong)) {
    lastLine = number;
    const line = text.trim();
    if (line === "") continue;
    const parsed = parseLine(line);
    if (!header) {
      header = (parsed ?? {}) as HeaderOrTrailer;
      if (header.kind !== KIND) throw new Failure(`${name} is not a Baccarat Table backup`);
      checkFormat(Number(header.format), name);
      yield ["format", Number(header.format)];
      if (header.format === 1) yield ["in", FORMAT_1];
    } else if (!parsed || trailer) throw new Failure(`${name} is cut short or damaged at line ${number}`);
    else if (Array.isArray(parsed)) {
      hash.update(line);
      rows++;
      yield parsed;
    } else trailer = parsed;
  }
  if (!header) throw new Failure(`${name} is empty`);
  if (!trailer) throw new Failure(`${name} is cut short: it ends at line ${lastLine}, with no closing line`);
  if (trailer.rows !== rows || trailer.sha256 !== hash.digest("hex")) {
    throw new Failure(`${name} is damaged: its contents do not match its checksum`);
  }
}

export async function checkBackup(bytes: AsyncIterable<Buffer>, name: string): Promise<number> {
  let rows = 0;
  for await (const [kind] of parseBackup(bytes, name)) if (kind === "doc" || kind === "log") rows++;
  return rows;
}
