import { newId } from "../../secrets.ts";
import { type Contents, type Doc, type LogRange, type Slice, StoreUnavailable } from "../store.ts";
import { DEAD_LINK_MS } from "./client.ts";
import { contentsOf } from "./contents.ts";
import type { RedisLink } from "./link.ts";
import { pairsOf } from "./replies.ts";
import { script } from "./scripts.ts";

// Redis has no read transactions. A reader signs in, every commit then sends it what it overwrites, and the reader
// lays that over the live data. So its memory follows what changes while it reads, not what is stored.

const READER_LEASE_MS = 30_000;
const RENEW_MS = 1_000;
const COMMITS_A_READ = 100;

const SIGN_IN = script(`redis.call('ZADD', READERS, now() + ${READER_LEASE_MS}, ARGV[1])`);

const TAKE_UNDO = script(`
  if not redis.call('ZSCORE', READERS, ARGV[1]) then return false end
  redis.call('ZADD', READERS, now() + ${READER_LEASE_MS}, ARGV[1])
  local commits = redis.call('LRANGE', UNDO .. ARGV[1], 0, ${COMMITS_A_READ - 1})
  redis.call('LTRIM', UNDO .. ARGV[1], #commits, -1)
  return commits
`);

const SIGN_OUT = script(`
  redis.call('ZREM', READERS, ARGV[1])
  redis.call('UNLINK', UNDO .. ARGV[1])
`);

const READ_AT_ONCE = script(`
  local past = {}
  for _, name in ipairs(redis.call('SMEMBERS', COLLECTION_NAMES)) do
    past[#past + 1] = { 'whole', name, redis.call('HGETALL', DOCS .. name) }
  end
  for _, log in ipairs(redis.call('SMEMBERS', LOG_NAMES)) do
    local first, length = boundsOf(log)
    past[#past + 1] = { 'log', log, length - first, first }
  end
  return past
`);

/** cjson writes an absent value as false, and an empty list as an object. */
type Undo =
  | ["doc", collection: string, key: string, value: string | false]
  | ["whole", collection: string, fields: string[] | Record<never, never>]
  | ["log", log: string, count: number, first?: number];

interface PastCollection {
  docs: Map<string, string | false>;
  /** No document but these was in it. */
  isWhole: boolean;
}

export class RedisSnapshot implements Contents {
  readonly #live: Contents;
  readonly #collections = new Map<string, PastCollection>();
  readonly #logs = new Map<string, { count: number; first: number | undefined }>();
  #caughtUp = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;

  static async signedIn(link: RedisLink, prefix: string): Promise<RedisSnapshot> {
    const reader = newId();
    await link.run(SIGN_IN, prefix, [reader]);
    const snapshot = new RedisSnapshot(link, prefix, reader);
    // A failure here fails the next read too.
    snapshot.#timer = setInterval(() => snapshot.#catchUp().catch(() => {}), RENEW_MS).unref();
    return snapshot;
  }

  /** Where nothing may be written. It reads every document in one script, which holds Redis up meanwhile. */
  static async atOnce(link: RedisLink, prefix: string): Promise<RedisSnapshot> {
    const snapshot = new RedisSnapshot(link, prefix, null);
    for (const undo of await link.run<Undo[]>(READ_AT_ONCE, prefix, [], { timeoutMs: DEAD_LINK_MS }))
      snapshot.#note(undo);
    return snapshot;
  }

  private constructor(
    private readonly link: RedisLink,
    private readonly prefix: string,
    private readonly reader: string | null,
  ) {
    this.#live = contentsOf(link, prefix);
  }

  async collections(): Promise<string[]> {
    const live = this.reader ? await this.#live.collections() : [];
    await this.#catchUp();
    return [...new Set([...live, ...this.#collections.keys()])].sort();
  }

  async logs(): Promise<string[]> {
    return this.reader ? this.#live.logs() : [...this.#logs.keys()].sort();
  }

  async *docs(collection: string): AsyncGenerator<Doc[]> {
    const given = new Set<string>();
    for await (const page of this.reader ? this.#live.docs(collection) : []) {
      await this.#catchUp();
      const past = this.#collections.get(collection);
      if (past?.isWhole) break;
      yield page.filter(([key]) => !past?.docs.has(key) && given.add(key));
    }
    const past = [...(this.#collections.get(collection)?.docs ?? [])];
    yield past.filter((doc): doc is Doc => doc[1] !== false && !given.has(doc[0]));
  }

  async slices(ranges: (LogRange & { from: number })[]): Promise<Slice[]> {
    const slices = await this.#live.slices(ranges);
    await this.#catchUp();
    return slices.map((slice, index) => {
      const past = this.#logs.get(ranges[index]?.log ?? "");
      if (!past && this.reader) return slice;
      if (slice.first !== (past?.first ?? slice.first))
        throw new StoreUnavailable("records were pruned as they were read");
      const length = slice.first + (past?.count ?? 0);
      return { ...slice, length, lines: slice.lines.slice(0, Math.max(0, length - slice.start)) };
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    // Its lease ends by itself.
    if (this.reader) await this.link.run(SIGN_OUT, this.prefix, [this.reader]).catch(() => {});
  }

  /** Called after each live read, so that whatever that saw of a later commit is known to be later. */
  #catchUp(): Promise<void> {
    this.#caughtUp = this.#caughtUp.then(async () => {
      while (this.reader) {
        const commits = await this.link.run<string[] | null>(TAKE_UNDO, this.prefix, [this.reader]);
        if (!commits) throw new StoreUnavailable("this reader stalled for so long that its moment was lost");
        for (const commit of commits) for (const undo of JSON.parse(commit) as Undo[]) this.#note(undo);
        if (commits.length < COMMITS_A_READ) return;
      }
    });
    return this.#caughtUp;
  }

  /** Only the first word of each thing counts, since it alone is of the snapshot's moment. */
  #note(undo: Undo): void {
    const name = undo[1];
    if (undo[0] === "log") {
      if (!this.#logs.has(name)) this.#logs.set(name, { count: undo[2], first: undo[3] });
      return;
    }
    const past = this.#collections.get(name) ?? { docs: new Map(), isWhole: false };
    this.#collections.set(name, past);
    if (past.isWhole) return;
    const docs = undo[0] === "doc" ? [[undo[2], undo[3]] as const] : pairsOf(Object.values<string>(undo[2]));
    for (const [key, value] of docs) if (!past.docs.has(key)) past.docs.set(key, value);
    past.isWhole = undo[0] === "whole";
  }
}
