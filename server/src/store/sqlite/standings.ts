import { type Account, COUNTED, listOf, netKey, standingKey, UNCOUNTED } from "../accounts.ts";
import type { SqliteFile } from "./file.ts";
import type { Write } from "./sql.ts";

// SQLite counts a range row by row, so a rank would cost as much as it is low. Tallies count the listed accounts under
// each two-digit prefix of their net's key, and a rank is the sum of fewer than a hundred of them for each length.

const LENGTHS = [2, 4, 6, 8, 10, 12, 14, 16];

const bucketOf = (key: string, length: number, digits = length): string => `${length / 2}:${key.slice(0, digits)}`;

export function countAbove(file: SqliteFile, prefix: string, net: number): number {
  const key = netKey(net);
  const spans = LENGTHS.map((length) => [bucketOf(key, length, length - 2), bucketOf(key, length)]);
  return file.query("tally", prefix + COUNTED, JSON.stringify(spans));
}

type Move = [name: string, from: Account, to: Account];

function tallyWrites(list: string, moves: Move[]): Write[] {
  const changes = new Map<string, number>();
  // The prefixes that both keys have do not change.
  const count = (key: string, other: string, by: number): void => {
    for (const length of LENGTHS) {
      if (other.startsWith(key.slice(0, length))) continue;
      const bucket = bucketOf(key, length);
      changes.set(bucket, (changes.get(bucket) ?? 0) + by);
    }
  };
  const keyOf = (account: Account): string => (listOf(account) === COUNTED ? netKey(account.net) : "");
  for (const [, from, to] of moves) {
    const [left, entered] = [keyOf(from), keyOf(to)];
    if (left) count(left, entered, -1);
    if (entered) count(entered, left, 1);
  }
  const lowered = [...changes].filter(([, by]) => by <= 0).map(([bucket]) => bucket);
  return [
    ["count", list, JSON.stringify([...changes])],
    ["dropEmptyTallies", list, JSON.stringify(lowered)],
  ];
}

/** What keeps the standings in step with these changes of accounts. */
export function standingsWrites(prefix: string, changes: Move[]): Write[] {
  const moves = changes.filter(
    ([, from, to]) => listOf(from) !== listOf(to) || (to.list && (from.net !== to.net || from.since !== to.since)),
  );
  if (moves.length === 0) return [];
  const writes = tallyWrites(prefix + COUNTED, moves);
  for (const list of [COUNTED, UNCOUNTED]) {
    const leaving = moves.filter(([, from]) => listOf(from) === list).map(([name, from]) => standingKey(name, from));
    const entering = moves.filter(([, , to]) => listOf(to) === list).map(([name, , to]) => standingKey(name, to));
    if (leaving.length > 0) writes.push(["unlist", prefix + list, JSON.stringify(leaving)]);
    if (entering.length > 0) writes.push(["list", prefix + list, JSON.stringify(entering)]);
  }
  return writes;
}
