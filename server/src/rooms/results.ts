import { type Contest, invalid, Refusal, type ResultItem, type ResultsPage } from "@baccarat/shared";
import type { StoredResults } from "../store/records.ts";
import { readContest } from "../store/repositories/contests.ts";
import { readGuests } from "../store/repositories/guests.ts";
import { readResults } from "../store/repositories/results.ts";
import type { Store } from "../store/store.ts";

// A room's results are one log, which each table adds to in the commit that pays. So a place in it never moves.

const ITEMS_A_PAGE = 500;
/** Few, since one can hold ten thousand bettors. */
const LINES_A_READ = 4;
const READS_A_PAGE = 25;

/** The next item to give. `at` is the time of the one before it, by which a store that was restored is noticed. */
interface Cursor {
  line: number;
  item: number;
  at: number;
}

const textOf = ({ line, item, at }: Cursor): string => `${line}.${item}.${at}`;

function cursorIn(text: string): Cursor {
  const [, line, item, at] = (/^(\d{1,15})\.(\d{1,9})\.(\d{1,15})$/.exec(text) ?? []).map(Number);
  if (line !== undefined && item !== undefined && at !== undefined) return { line, item, at };
  throw new Refusal(invalid({ field: "after", rule: "form", problem: "after: must be the next of an earlier answer" }));
}

const lostFrom = (first: number, kind: "pruned" | "restored"): Refusal =>
  new Refusal("cursor-pruned", { kind, next: textOf({ line: first, item: 0, at: 0 }) });

async function requireCursor(store: Store, room: string, after: string | undefined): Promise<Cursor> {
  const cursor = after ? cursorIn(after) : null;
  const last = cursor ? cursor.line - (cursor.item > 0 ? 0 : 1) : 0;
  const { first, length, lines } = await readResults(store, room, Math.max(0, last), cursor?.at ? 1 : 0);
  if (!cursor) return { line: first, item: 0, at: 0 };
  if (last >= length || (cursor.at && last >= first && lines[0]?.at !== cursor.at)) throw lostFrom(first, "restored");
  return cursor;
}

/** `contest` may have been read before the line's own began. */
function isSecret({ secretIn }: StoredResults, contest: Contest | null): boolean {
  if (!secretIn) return false;
  return !contest || secretIn > contest.number || (secretIn === contest.number && contest.state !== "ended");
}

/** It stops at a round that is still secret, and so does not skip it. */
export async function readResultsPage(store: Store, room: string, after?: string): Promise<ResultsPage> {
  let cursor = await requireCursor(store, room, after);
  const contest = await readContest(store, room);
  const items: ResultItem[] = [];
  for (let reads = 0, hasMore = true; hasMore && reads < READS_A_PAGE; reads++) {
    const { first, lines } = await readResults(store, room, cursor.line, LINES_A_READ);
    if (cursor.line < first) throw lostFrom(first, "pruned");
    hasMore = lines.length === LINES_A_READ;
    for (const line of lines) {
      if (isSecret(line, contest) || items.length === ITEMS_A_PAGE) {
        hasMore = false;
        break;
      }
      const { at, table, round, kind, moved } = line;
      const end = Math.min(moved.length, cursor.item + ITEMS_A_PAGE - items.length);
      for (const [guest, staked, net] of moved.slice(cursor.item, end)) {
        items.push({ guest, table, round, at, staked, net, ...(kind && { [kind]: true }) });
      }
      cursor = end < moved.length ? { line: cursor.line, item: end, at } : { line: cursor.line + 1, item: 0, at };
    }
  }
  const guests = await readGuests(store, room, [...new Set(items.map(({ guest }) => guest))]);
  const externalIds = new Map(guests.map(({ id, externalId }) => [id, externalId]));
  const named = items.map((item) => {
    const externalId = externalIds.get(item.guest);
    return externalId === undefined ? item : { ...item, externalId };
  });
  return { items: named, next: textOf(cursor) };
}
