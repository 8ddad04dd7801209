import {
  type Account,
  afterPosting,
  encodeAccount,
  type Posting,
  parseAccount,
  stampedText,
  stampsOf,
} from "../accounts.ts";
import { ACCOUNTS, type Commit, type CommitResult, type Doc, LOG_STARTS, type Ref } from "../store.ts";
import { boundsOf } from "./contents.ts";
import type { SqliteFile } from "./file.ts";
import { putWrite, type Write } from "./sql.ts";
import { standingsWrites } from "./standings.ts";

/** The part of a commit that the file takes. `stamps` names any further accounts that its messages need. */
export type Change = Omit<Commit, "lease" | "publish"> & { stamps: string[] };

function readAccounts(file: SqliteFile, prefix: string, change: Change): Map<string, Account> {
  const { setAccounts = [], postings, put = [], append = [], stamps } = change;
  const named = new Set([...setAccounts.map(([name]) => name), ...(postings?.keys() ?? []), ...stamps]);
  for (const [, , value] of put) for (const name of stampsOf(value)) named.add(name);
  for (const [, value] of append) for (const name of stampsOf(value)) named.add(name);
  if (named.size === 0) return new Map();
  const names = [...named];
  const stored = file.query<(string | null)[]>("getIn", prefix + ACCOUNTS, JSON.stringify(names));
  return new Map(names.map((name, index) => [name, parseAccount(stored[index])]));
}

function putWrites(prefix: string, rows: [...Ref, string | null][]): Write[] {
  const writes: Write[] = [];
  const byCollection = new Map<string, Doc[]>();
  for (const [collection, key, value] of rows) {
    if (value === null) writes.push(["remove", prefix + collection, key]);
    else if (!byCollection.get(collection)?.push([key, value])) byCollection.set(collection, [[key, value]]);
  }
  for (const [collection, docs] of byCollection) writes.push(putWrite(prefix + collection, docs));
  return writes;
}

function dropWrites(file: SqliteFile, prefix: string, { drop = [], dropLogs = [], trim = [] }: Change): Write[] {
  const writes = drop.map((collection): Write => ["drop", prefix + collection]);
  for (const log of dropLogs) {
    writes.push(["trim", prefix + log, Number.MAX_SAFE_INTEGER], ["remove", prefix + LOG_STARTS, log]);
  }
  if (trim.length === 0) return writes;
  const logs = trim.map(([log]) => log);
  const starts: [...Ref, string][] = [];
  for (const [index, { first, length }] of boundsOf(file, prefix, logs).entries()) {
    const [log, asked] = trim[index] as [string, number];
    const start = Math.min(asked, length);
    if (start <= first) continue;
    writes.push(["trim", prefix + log, start]);
    starts.push([LOG_STARTS, log, String(start)]);
  }
  return [...writes, ...putWrites(prefix, starts)];
}

/** Within a transaction. It makes every check before it writes, so a refusal has nothing to undo. */
export function applyChange(file: SqliteFile, prefix: string, change: Change): CommitResult {
  const { expect = [], setAccounts = [], postings = new Map<string, Posting>(), put = [], append = [] } = change;
  const found = file.query<(string | null)[]>("get", prefix, JSON.stringify(expect));
  if (expect.some(([, , value], index) => found[index] !== value)) return { outcome: "conflict" };

  const accounts = readAccounts(file, prefix, change);
  const before = new Map<string, Account>();
  const set = (name: string, fields: Partial<Account>): void => {
    const account = accounts.get(name) as Account;
    if (!before.has(name)) before.set(name, account);
    accounts.set(name, { ...account, ...fields });
  };
  for (const [name, fields] of setAccounts) set(name, fields);
  const short = [...accounts].filter(([name, { balance }]) => balance < (postings.get(name)?.needs ?? -Infinity));
  if (short.length > 0) return { outcome: "short", accounts: new Map(short) };
  for (const [name, by] of postings) set(name, afterPosting(accounts.get(name) as Account, by));

  const moves = [...before].map(([name, from]): [string, Account, Account] => [name, from, accounts.get(name) ?? from]);
  file.write([
    ...standingsWrites(prefix, moves),
    ...dropWrites(file, prefix, change),
    ...putWrites(prefix, [
      ...moves.map(([name, , account]): [...Ref, string] => [ACCOUNTS, name, encodeAccount(account)]),
      ...put.map(([collection, key, value]): [...Ref, string | null] => [
        collection,
        key,
        value && stampedText(value, accounts),
      ]),
    ]),
    ...append.map(([log, value]): Write => ["append", prefix, prefix + LOG_STARTS, log, stampedText(value, accounts)]),
  ]);
  return { outcome: "done", accounts };
}
