import { Failure } from "../failure.ts";
import type { Account, Listed, Posting, StandingsList } from "./accounts.ts";

// What a back end provides. It knows nothing of baccarat.

/** The version of everything in layout.ts and records.ts. Raise it only together with a tested upgrade. */
export const FORMAT_VERSION = 3;

export function checkFormat(found: number, where: string): void {
  if (Number.isInteger(found) && found >= 1 && found <= FORMAT_VERSION) return;
  const origin = found > FORMAT_VERSION ? "from a newer version of Baccarat Table" : "in a format that is not known";
  throw new Failure(`${where} holds data ${origin} (format ${found}; this version writes format ${FORMAT_VERSION})`);
}

/** The partition of what belongs to no room. Each room is a partition under its own id. */
export const SERVER = "server";
/** The partition through which format 1, which had none, is read. */
export const FORMAT_1 = "format-1";

/** The collection that postings move. */
export const ACCOUNTS = "accounts";
/** The collection that holds, for each log that was trimmed, the number of its first line. */
export const LOG_STARTS = "logStarts";
/** A collection whose name starts so can be read by `range`. */
export const SORTED = "sorted:";

/** A collection's name. `holds` is never there: it gives the type checker the type of its documents. */
export type Collection<Held = unknown> = string & { readonly holds?: Held };
export type Ref<Held = unknown> = [collection: Collection<Held>, key: string];
export type Doc = [key: string, value: string];

/** A balance is known only inside the commit, so a value that needs one names its account, or several, in `stamp`. */
export type Value = string | { text: string; stamp: string | string[] };
/** A null value deletes. */
export type Put = [...Ref, value: Value | null];

export interface Lease {
  table: string;
  fence: number;
  /** The one on which it was claimed, where there are several. */
  shard?: string;
  /** When the store was found to have lost commits, if the table has made none since. */
  setbackAt?: number;
}

/** Applied to one partition, whole or not at all, in the order of these fields. */
export interface Commit {
  lease?: Lease;
  /** Documents that must hold these values; null means absent. */
  expect?: [...Ref, value: string | null][];
  setAccounts?: [name: string, fields: Partial<Account>][];
  postings?: Map<string, Posting>;
  drop?: string[];
  dropLogs?: string[];
  /** Drops the lines before `start`. The others keep their numbers. */
  trim?: [log: string, start: number][];
  put?: Put[];
  append?: [log: string, value: Value][];
  publish?: [channel: string, value: Value][];
}

export type CommitResult =
  /** Holds every account that was set, posted to or named in a stamp. */
  | { outcome: "done"; accounts: Map<string, Account> }
  /** Holds the accounts that could not cover their postings. */
  | { outcome: "short"; accounts: Map<string, Account> }
  /** A conflict is an unmet `expect`, or a snapshot that still needs the lines to be dropped. */
  | { outcome: "fenced" | "conflict" };

/** Up to `limit` lines of a log: those from a line on, or the last ones before it. */
export type LogRange = { log: string; limit: number } & ({ from: number } | { before: number });

export interface Slice {
  /** The number of the log's oldest line, and of the line that it will be given next. */
  first: number;
  length: number;
  /** The number of the first of `lines`. */
  start: number;
  lines: string[];
}

/** Keys that start with `prefix` and come after `after`, less the first `skip`. Keys are plain ASCII. */
export interface KeyRange {
  prefix?: string;
  after?: string;
  skip?: number;
  limit: number;
}

/** All that a partition holds, to be read a little at a time. */
export interface Contents {
  collections(): Promise<string[]>;
  docs(collection: string): AsyncIterable<Doc[]>;
  logs(): Promise<string[]>;
  slices(ranges: (LogRange & { from: number })[]): Promise<Slice[]>;
  close(): Promise<void>;
}

/** Documents, logs and accounts. Each read gives one moment. */
export interface Storage {
  get(partition: string, refs: Ref[]): Promise<(string | null)[]>;
  /** For a collection of bounded size. */
  all(partition: string, collection: string): Promise<Map<string, string>>;
  range(partition: string, collection: string, range: KeyRange): Promise<Doc[]>;
  slices(partition: string, ranges: LogRange[]): Promise<Slice[]>;
  /** The accounts in one list, best net first. */
  standings(partition: string, list: StandingsList, after: string, limit: number): Promise<Listed[]>;
  /** How many accounts in the counted list have a better net. */
  countAbove(partition: string, net: number): Promise<number>;
  /** The nearest better net in the counted list. */
  netAbove(partition: string, net: number): Promise<number | null>;
  commit(partition: string, commit: Commit): Promise<CommitResult>;
  /** For a partition that nothing else is writing to. */
  contents(partition: string): Contents;
  /** The contents as they are now, though commits go on. It must be closed. */
  snapshot(partition: string): Promise<Contents>;
}

/**
 * The parts of a store that fail apart, of which only a cluster has more than one. A shard is named after a partition
 * that lies on it, and the one that has the server's is named after that.
 */
export interface Shards {
  readonly names: string[];
  /** Names that were in use before partitions moved. */
  readonly former: string[];
  of(partition: string): string;
  /** For the log. */
  addressOf(shard: string): string;
}

/** A channel that stays on its partition's shard. One that is made otherwise is for rare news, and goes by them all. */
export const channelIn = (partition: string, name: string): string => `{${partition}}:${name}`;

export const partitionOfChannel = (channel: string): string | null =>
  channel.startsWith("{") ? channel.slice(1, channel.indexOf("}")) : null;

export interface Messages {
  /** A commit's messages are sent after it and not within it, so a commit that fails may have landed unheard. */
  readonly followCommits?: boolean;
  /** A channel has one listener. Once this resolves, it hears every later commit in order. */
  subscribe(channel: string, listener: (message: string) => void): Promise<void>;
  unsubscribe(channel: string): void;
  publish(channel: string, message: string): Promise<void>;
}

/** Of one shard's tables. */
export interface Ownership {
  nodes: string[];
  /** By table. An owner that is not in `nodes` has lost its lease. */
  owners: Map<string, string>;
  /** The tables that need an owner now. */
  due: string[];
  /** Changes when published messages may have been missed. */
  epoch: number;
  /** Partitions that have just come to this shard, and whose messages may have been missed on the way. */
  moved?: string[];
}

/** Who runs which table, and when each table next needs running. */
export interface Leases {
  /** Renews a node's lease on its tables on a shard; 0 gives it up. `now` is the Unix time by which tables fall due. */
  heartbeat(node: string, leaseMs: number, now: number, shard: string): Promise<Ownership>;
  /** Makes tables due, until they are next released. */
  wake(tables: string[]): Promise<void>;
  /**
   * Takes a table unless another live node has it, and keeps it due, so that it is taken again after any crash.
   * Every claim fences off the ones before, the node's own too.
   */
  claim(table: string, node: string): Promise<Lease | null>;
  /** `dueAt` is a Unix time: 0 for at once, and Infinity for only when it is woken. */
  release(lease: Lease, dueAt: number): Promise<void>;
  /** Leaves no trace of a table that is being erased, and fences off any owner that it has. */
  forget(table: string): Promise<void>;
}

export interface Store {
  readonly storage: Storage;
  readonly messages: Messages;
  readonly leases: Leases;
  readonly shards: Shards;
  /** As it was found, until `beginUpgrade`. */
  readonly format: number;
  /**
   * Gives an older store today's format number, which closes it to older versions, and puts `mark` in the server's
   * partition unless one is there. Format 1's data is then in the partition `FORMAT_1`. It is safe to repeat.
   */
  beginUpgrade(mark: [...Ref, value: string]): Promise<void>;
  /** Risks to its data that the operator has accepted, or that could not be checked. */
  readonly warnings: string[];
  close(): Promise<void>;
}

/** The store could not be reached or could not write. A commit that throws this may have landed all the same. */
export class StoreUnavailable extends Error {
  constructor(cause: unknown) {
    super(`The store is unavailable: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
