import { setTimeout as pause } from "node:timers/promises";
import { type Contest, invalid, Refusal, type ResultItem, type ResultsPage } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import type { StoredResults } from "../store/records.ts";
import { readContest } from "../store/repositories/contests.ts";
import { readResults } from "../store/repositories/results.ts";
import { readImportedAt } from "../store/repositories/rooms.ts";
import type { Store } from "../store/store.ts";
import { withExternalIds } from "./external-ids.ts";

// A room's results are one log, which each table adds to in the commit that pays. So a place in it never moves.

const ITEMS_A_PAGE = 500;
const LINES_A_READ = 25;
const LOOK_EVERY_MS = 250;

/** The next line to give. `at` is the time of the one before it, or 0, by which a store that went back is noticed. */
interface Cursor {
  line: number;
  at: number;
}

const textOf = ({ line, at }: Cursor): string => `${line}.${at}`;

function cursorIn(text: string): Cursor {
  const [, line, at] = (/^(\d{1,15})\.(\d{1,15})$/.exec(text) ?? []).map(Number);
  if (line !== undefined && at !== undefined) return { line, at };
  throw new Refusal(invalid({ field: "after", rule: "form", problem: "after: must be the next of an earlier answer" }));
}

const cursorLost = (kind: "pruned" | "restored", line: number): Refusal =>
  new Refusal("cursor-pruned", { kind, next: textOf({ line, at: 0 }) });

/** Throws if results that the reader was given have been undone, and names the first that came after that. */
async function requireCursor(store: Store, room: string, cursor: Cursor): Promise<Cursor> {
  const { first, length, lines } = await readResults(store, room, Math.max(0, cursor.line - 1), 1);
  if (cursor.line <= length && (!cursor.at || cursor.line <= first || lines[0]?.at === cursor.at)) return cursor;
  const since = Math.max(cursor.at + 1, await readImportedAt(store));
  let [low, high] = [first, length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const [line] = (await readResults(store, room, middle, 1)).lines;
    if (line && line.at >= since) high = middle;
    else low = middle + 1;
  }
  throw cursorLost("restored", low);
}

/** `contest` may have been read before the line's own began. */
function isSecret({ secretIn }: StoredResults, contest: Contest | null): boolean {
  if (!secretIn) return false;
  return !contest || secretIn > contest.number || (secretIn === contest.number && contest.state !== "ended");
}

/** It stops at a round that is still secret, and so does not skip it. */
export async function readResultsPage(store: Store, room: string, after?: string): Promise<ResultsPage> {
  let cursor = after ? await requireCursor(store, room, cursorIn(after)) : { line: 0, at: 0 };
  const contest = await readContest(store, room);
  const items: ResultItem[] = [];
  for (let hasMore = true; hasMore; ) {
    const { first, lines } = await readResults(store, room, cursor.line, LINES_A_READ);
    if (cursor.line < first && items.length > 0) break;
    if (cursor.line < first && after) throw cursorLost("pruned", first);
    if (cursor.line < first) cursor = { line: first, at: 0 };
    hasMore = lines.length === LINES_A_READ;
    for (const line of lines) {
      const { at, table, round, kind, moved } = line;
      if (isSecret(line, contest) || items.length + moved.length > ITEMS_A_PAGE) {
        hasMore = false;
        break;
      }
      for (const [guest, staked, net] of moved) {
        items.push({ guest, table, round, at, staked, net, ...(kind && { [kind]: true }) });
      }
      cursor = { line: cursor.line + 1, at };
    }
  }
  return { items: await withExternalIds(store, room, items, ({ guest }) => guest), next: textOf(cursor) };
}

/** Changes whenever there may be more to give. */
async function readProgress(store: Store, room: string): Promise<string> {
  const [{ length }, contest] = await Promise.all([readResults(store, room, 0, 0), readContest(store, room)]);
  return `${length} ${contest?.number} ${contest?.state}`;
}

/** For a page that was empty: the next that is not, or the same after `waitMs`. */
export async function waitForResults(
  store: Store,
  room: string,
  empty: ResultsPage,
  waitMs: number,
  isWanted: () => boolean,
): Promise<ResultsPage> {
  const until = elapsedMs() + waitMs;
  let [page, seen] = [empty, ""];
  while (page.items.length === 0 && elapsedMs() < until) {
    await pause(Math.min(LOOK_EVERY_MS, until - elapsedMs()));
    if (!isWanted()) break;
    const progress = await readProgress(store, room);
    if (progress !== seen) page = await readResultsPage(store, room, page.next);
    seen = progress;
  }
  return page;
}
