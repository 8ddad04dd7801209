import type { Page, StaffEntry } from "@baccarat/shared";
import { STAFF_LOG } from "../store/layout.ts";
import type { Store } from "../store/store.ts";

/** The staff log's line for an action, to be appended in the same commit as its effect. */
export function hostAction(entry: Omit<StaffEntry, "at" | "by">): [log: string, line: string] {
  return [STAFF_LOG, JSON.stringify({ at: Date.now(), by: "host", ...entry })];
}

/** Pages count from the log's start, so new lines never shift a page that someone is reading. */
export async function readPage<Item>(
  store: Store,
  log: string,
  { before, limit }: { before?: number | undefined; limit: number },
): Promise<Page<Item>> {
  const end = Math.min(before ?? Number.POSITIVE_INFINITY, await store.length(log));
  const start = Math.max(0, end - limit);
  const lines = await store.slice(log, start, end);
  return { items: lines.reverse().map((line) => JSON.parse(line) as Item), next: start > 0 ? start : null };
}
