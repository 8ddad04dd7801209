import type { Page } from "@baccarat/shared";
import { pauseLongRead } from "../pacing.ts";
import { readCollection } from "./layout.ts";
import { type Collection, type Contents, type LogRange, type Slice, type Store, StoreUnavailable } from "./store.ts";

// Long reads go a page at a time. Each is followed by a pause for the tables.

const MOST_LINES = 100;
/** A round's ledger line can hold ten thousand bettors, so pages are sized by their bytes too. */
const BYTES_A_PAGE = 256 * 1024;
const LOGS_A_READ = 50;
const FIRST_LINES = 8;
const DOCS_A_PAGE = 100;

export async function readSlice({ storage }: Store, partition: string, range: LogRange): Promise<Slice> {
  return (await storage.slices(partition, [range]))[0] as Slice;
}

/** The lines of `opening`, and then the rest of the log as long as it was when that was read. */
export async function* pagesFrom(reader: Contents, log: string, opening: Slice): AsyncGenerator<Slice> {
  for (let page = opening; ; ) {
    if (page.lines.length > 0) yield page;
    const from = page.start + page.lines.length;
    if (from >= opening.length) return;
    await pauseLongRead();
    const bytes = page.lines.reduce((sum, line) => sum + line.length, 1);
    const fitting = Math.ceil((page.lines.length * BYTES_A_PAGE) / bytes) || FIRST_LINES;
    const limit = Math.min(fitting, MOST_LINES, opening.length - from);
    page = (await reader.slices([{ log, from, limit }]))[0] as Slice;
    if (page.start !== from || page.lines.length === 0)
      throw new StoreUnavailable("records were pruned as they were read");
  }
}

/** Every line of each log in turn. Most logs are short, so their openings are read together. */
export async function* pagesOf(reader: Contents, logs: string[]): AsyncGenerator<[log: string, page: Slice]> {
  for (const some of inGroups(logs, LOGS_A_READ)) {
    const openings = await reader.slices(some.map((log) => ({ log, from: 0, limit: FIRST_LINES })));
    for (const [index, log] of some.entries()) {
      for await (const page of pagesFrom(reader, log, openings[index] as Slice)) yield [log, page];
    }
  }
}

export interface Paging<Cursor = number> {
  before?: Cursor | undefined;
  limit: number;
}

/** Pages count from the log's start, so new lines never shift a page that someone is reading. */
export async function readPage<Item>(
  store: Store,
  partition: string,
  log: string,
  { before = Number.MAX_SAFE_INTEGER, limit }: Paging,
  parse: (line: string) => Item,
): Promise<Page<Item>> {
  const { first, start, lines } = await readSlice(store, partition, { log, before, limit });
  const items = lines.reverse().map(parse);
  return { items, next: start > first ? start : null };
}

/** The whole of a sorted collection, or of its keys that start with `prefix`. */
export async function* sortedDocs<Doc>(
  store: Store,
  partition: string,
  collection: Collection<Doc>,
  { prefix = "", limit = DOCS_A_PAGE } = {},
): AsyncGenerator<Doc[]> {
  for (let after = ""; ; await pauseLongRead()) {
    const page = await readCollection(store, partition, collection, { prefix, after, limit });
    if (page.size > 0) yield [...page.values()];
    if (page.size < limit) return;
    after = [...page.keys()].at(-1) as string;
  }
}

/** For pages that are few enough to hold. */
export async function allOf<Item>(pages: AsyncIterable<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pages) items.push(...page);
  return items;
}

export function* inGroups<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
