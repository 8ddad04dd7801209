import {
  type Account,
  encodeAccount,
  type Listed,
  listedOf,
  netIn,
  netKey,
  parseAccount,
  RANKED,
  type StandingsList,
  withStamp,
} from "../accounts.ts";
import {
  ACCOUNTS,
  type Commit,
  type CommitResult,
  type Contents,
  type Doc,
  type KeyRange,
  LOG_STARTS,
  type Ref,
  type Slice,
  type Storage,
  type Stretch,
  type Value,
} from "../store.ts";
import { boundsOf, contentsOf, slicesOf } from "./contents.ts";
import { prefixOf, type SqliteFile } from "./file.ts";
import type { LocalLeases } from "./leases.ts";
import type { LocalMessages } from "./messages.ts";
import type { Write } from "./sql.ts";
import { countAbove, standingsWrites } from "./standings.ts";

function accountsNamedIn({ setAccounts = [], postings, put = [], append = [], publish = [] }: Commit): string[] {
  const named = new Set([...setAccounts.map(([name]) => name), ...(postings?.keys() ?? [])]);
  for (const rows of [put, append, publish]) {
    for (const row of rows) {
      const value = row.at(-1);
      if (value && typeof value === "object") named.add(value.stamp);
    }
  }
  return [...named];
}

function putWrites(prefix: string, rows: [...Ref, string | null][]): Write[] {
  const writes: Write[] = [];
  const byCollection = new Map<string, Doc[]>();
  for (const [collection, key, value] of rows) {
    if (value === null) writes.push(["remove", prefix + collection, key]);
    else if (!byCollection.get(collection)?.push([key, value])) byCollection.set(collection, [[key, value]]);
  }
  for (const [collection, docs] of byCollection) writes.push(["put", prefix + collection, JSON.stringify(docs)]);
  return writes;
}

export class SqliteStorage implements Storage {
  constructor(
    private readonly file: SqliteFile,
    private readonly leases: LocalLeases,
    private readonly messages: LocalMessages,
  ) {}

  async get(partition: string, refs: Ref[]): Promise<(string | null)[]> {
    return this.file.query("get", prefixOf(partition), JSON.stringify(refs));
  }

  async all(partition: string, collection: string): Promise<Map<string, string>> {
    return new Map(this.file.query<Doc[]>("all", prefixOf(partition) + collection));
  }

  async range(partition: string, collection: string, range: KeyRange): Promise<Doc[]> {
    const { prefix = "", after = "", skip = 0, limit } = range;
    return this.file.query("range", prefixOf(partition) + collection, after || prefix, `${prefix}\x7f`, limit, skip);
  }

  async slices(partition: string, stretches: Stretch[]): Promise<Slice[]> {
    return slicesOf(this.file, prefixOf(partition), stretches);
  }

  async standings(partition: string, lists: StandingsList[], after: string, limit: number): Promise<Listed[]> {
    const prefix = prefixOf(partition);
    const rows = lists.flatMap((list) =>
      this.file.query<Doc[]>("standings", prefix + ACCOUNTS, prefix + list, after, limit),
    );
    return listedOf(rows, limit);
  }

  async countAbove(partition: string, net: number): Promise<number> {
    return countAbove(this.file, prefixOf(partition), net);
  }

  async netAbove(partition: string, net: number): Promise<number | null> {
    const key = this.file.query<string | null>("standingBefore", prefixOf(partition) + RANKED, netKey(net));
    return key === null ? null : netIn(key);
  }

  async commit(partition: string, commit: Commit): Promise<CommitResult> {
    const { lease, expect = [], setAccounts = [], postings = new Map(), put = [], append = [], publish = [] } = commit;
    const prefix = prefixOf(partition);
    if (lease && !this.leases.holds(lease)) return { outcome: "fenced" };
    const found = this.file.query<(string | null)[]>("get", prefix, JSON.stringify(expect));
    if (expect.some(([, , value], index) => found[index] !== value)) return { outcome: "conflict" };

    const accounts = this.#readAccounts(prefix, accountsNamedIn(commit));
    const before = new Map<string, Account>();
    const change = (name: string, fields: Partial<Account>): void => {
      const account = accounts.get(name) as Account;
      if (!before.has(name)) before.set(name, account);
      accounts.set(name, { ...account, ...fields });
    };
    for (const [name, fields] of setAccounts) change(name, fields);
    const short = [...accounts].filter(([name, { balance }]) => balance < (postings.get(name)?.needs ?? -Infinity));
    if (short.length > 0) return { outcome: "short", accounts: new Map(short) };
    for (const [name, by] of postings) {
      const { balance, staked, net, version, toQualify } = accounts.get(name) as Account;
      change(name, {
        balance: balance + by.balance,
        staked: staked + by.staked,
        net: net + by.net,
        version: version + 1,
        toQualify: Math.max(0, toQualify - (by.qualifies ?? 0)),
      });
    }

    const textOf = (value: Value): string =>
      typeof value === "string" ? value : withStamp(accounts.get(value.stamp) as Account, value.text);
    const moves = [...before].map(([name, from]): [string, Account, Account] => [
      name,
      from,
      accounts.get(name) ?? from,
    ]);
    this.file.write([
      ...standingsWrites(prefix, moves),
      ...this.#dropWrites(prefix, commit),
      ...putWrites(prefix, [
        ...moves.map(([name, , account]): [...Ref, string] => [ACCOUNTS, name, encodeAccount(account)]),
        ...put.map(([collection, key, value]): [...Ref, string | null] => [collection, key, value && textOf(value)]),
      ]),
      ...append.map(([log, value]): Write => ["append", prefix, prefix + LOG_STARTS, log, textOf(value)]),
    ]);
    for (const [channel, value] of publish) this.messages.listenerOf(channel)?.(textOf(value));
    return { outcome: "done", accounts };
  }

  contents(partition: string): Contents {
    return contentsOf(this.file, prefixOf(partition));
  }

  async snapshot(partition: string): Promise<Contents> {
    const frozen = this.file.freeze();
    return contentsOf(frozen ?? this.file, prefixOf(partition), () => frozen?.close());
  }

  #readAccounts(prefix: string, names: string[]): Map<string, Account> {
    if (names.length === 0) return new Map();
    const stored = this.file.query<(string | null)[]>("getIn", prefix + ACCOUNTS, JSON.stringify(names));
    return new Map(names.map((name, index) => [name, parseAccount(stored[index])]));
  }

  #dropWrites(prefix: string, { drop = [], dropLogs = [], trim = [] }: Commit): Write[] {
    const writes = drop.map((collection): Write => ["drop", prefix + collection]);
    for (const log of dropLogs) {
      writes.push(["trim", prefix + log, Number.MAX_SAFE_INTEGER], ["remove", prefix + LOG_STARTS, log]);
    }
    if (trim.length === 0) return writes;
    const logs = trim.map(([log]) => log);
    const starts: [...Ref, string][] = [];
    for (const [index, { first, length }] of boundsOf(this.file, prefix, logs).entries()) {
      const [log, asked] = trim[index] as [string, number];
      const start = Math.min(asked, length);
      if (start <= first) continue;
      writes.push(["trim", prefix + log, start]);
      starts.push([LOG_STARTS, log, String(start)]);
    }
    return [...writes, ...putWrites(prefix, starts)];
  }
}
