import type { Contents, Doc, LogRange, Slice } from "../store.ts";
import type { RedisLink } from "./link.ts";
import { pairsOf } from "./replies.ts";
import { SLICES } from "./scripts.ts";

export async function slicesOf(link: RedisLink, prefix: string, ranges: LogRange[]): Promise<Slice[]> {
  const found = await link.run<[number, number, number, string[]][]>(SLICES, prefix, [JSON.stringify(ranges)]);
  return found.map(([first, length, start, lines]) => ({ first, length, start, lines }));
}

/** Reads with SCAN, so that Redis is never held up for long. */
export function contentsOf(link: RedisLink, prefix: string): Contents {
  const names = async (set: string): Promise<string[]> => {
    const found = new Set<string>();
    for await (const page of link.scan("SSCAN", prefix + set)) for (const name of page) found.add(name);
    return [...found].sort();
  };
  return {
    collections: () => names("collections"),
    logs: () => names("logs"),
    async *docs(collection) {
      const seen = new Set<string>();
      for await (const page of link.scan("HSCAN", `${prefix}docs:${collection}`)) {
        yield pairsOf(page).filter(([key]: Doc) => !seen.has(key) && seen.add(key));
      }
    },
    slices: (ranges) => slicesOf(link, prefix, ranges),
    close: async () => {},
  };
}
