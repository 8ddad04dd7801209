import { type Contents, type Doc, LOG_STARTS, type LogRange, type Slice } from "../store.ts";
import type { SqliteFile } from "./file.ts";

const DOCS_A_PAGE = 200;

export function boundsOf(file: SqliteFile, prefix: string, logs: string[]): Pick<Slice, "first" | "length">[] {
  const found = file.query<(number | null)[][]>("bounds", prefix, prefix + LOG_STARTS, JSON.stringify(logs));
  return found.map(([first, length]) => ({ first: first ?? 0, length: length ?? first ?? 0 }));
}

export function slicesOf(file: SqliteFile, prefix: string, ranges: LogRange[]): Slice[] {
  const logs = ranges.map(({ log }) => log);
  const spans = boundsOf(file, prefix, logs).map(({ first, length }, index) => {
    const range = ranges[index] as LogRange;
    const start = Math.max(first, "from" in range ? range.from : Math.min(range.before, length) - range.limit);
    return { first, length, start, end: "from" in range ? start + range.limit : range.before };
  });
  const asked = spans.map(({ start, end }, index) => [logs[index], start, end]);
  const lines = file.query<string[][]>("lines", prefix, JSON.stringify(asked));
  return spans.map(({ first, length, start }, index) => ({ first, length, start, lines: lines[index] as string[] }));
}

export function contentsOf(file: SqliteFile, prefix: string, close = (): void => {}): Contents {
  const names = async (query: "collections" | "logs"): Promise<string[]> =>
    file.query<string[]>(query, `${prefix}A`, `${prefix}~`).map((name) => name.slice(prefix.length));
  return {
    collections: () => names("collections"),
    logs: () => names("logs"),
    async *docs(collection) {
      for (let after = ""; ; ) {
        const page = file.query<Doc[]>("docsAfter", prefix + collection, after, DOCS_A_PAGE);
        if (page.length > 0) yield page;
        if (page.length < DOCS_A_PAGE) return;
        [after] = page.at(-1) as Doc;
      }
    },
    slices: async (ranges) => slicesOf(file, prefix, ranges),
    close: async () => close(),
  };
}
