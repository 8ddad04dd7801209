import { COUNTED, type Listed, listedOf, netIn, netKey, type StandingsList, stampedText } from "../accounts.ts";
import {
  ACCOUNTS,
  type Commit,
  type CommitResult,
  type Contents,
  type Doc,
  type KeyRange,
  type LogRange,
  type Ref,
  type Slice,
  type Storage,
} from "../store.ts";
import { contentsOf, slicesOf } from "./contents.ts";
import { prefixOf, type SqliteFile } from "./file.ts";
import type { LocalLeases } from "./leases.ts";
import type { LocalMessages } from "./messages.ts";
import { countAbove } from "./standings.ts";
import type { Writer } from "./writer.ts";

export class SqliteStorage implements Storage {
  constructor(
    private readonly file: SqliteFile,
    private readonly writer: Writer,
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

  async slices(partition: string, ranges: LogRange[]): Promise<Slice[]> {
    return slicesOf(this.file, prefixOf(partition), ranges);
  }

  async standings(partition: string, list: StandingsList, after: string, limit: number): Promise<Listed[]> {
    const prefix = prefixOf(partition);
    return listedOf(this.file.query<Doc[]>("standings", prefix + ACCOUNTS, prefix + list, after, limit));
  }

  async countAbove(partition: string, net: number): Promise<number> {
    return countAbove(this.file, prefixOf(partition), net);
  }

  async netAbove(partition: string, net: number): Promise<number | null> {
    const key = this.file.query<string | null>("standingBefore", prefixOf(partition) + COUNTED, netKey(net));
    return key === null ? null : netIn(key);
  }

  async commit(partition: string, { lease, publish = [], ...rows }: Commit): Promise<CommitResult> {
    if (lease && !this.leases.holds(lease)) return { outcome: "fenced" };
    const stamps = publish.flatMap(([, value]) =>
      typeof value === "string" || rows.postings?.has(value.stamp) ? [] : value.stamp,
    );
    const result = await this.writer.run({ prefix: prefixOf(partition), change: { ...rows, stamps } });
    if (result.outcome !== "done") return result;
    for (const [channel, value] of publish) this.messages.listenerOf(channel)?.(stampedText(value, result.accounts));
    return result;
  }

  contents(partition: string): Contents {
    return contentsOf(this.file, prefixOf(partition));
  }

  async snapshot(partition: string): Promise<Contents> {
    const frozen = this.file.freeze();
    return contentsOf(frozen ?? this.file, prefixOf(partition), () => frozen?.close());
  }
}
