import { ACCOUNT_FIELDS, type Listed, listedOf, netIn, netKey, parseAccount, type StandingsList } from "../accounts.ts";
import {
  type Commit,
  type CommitResult,
  type Contents,
  type Doc,
  FORMAT_1,
  type KeyRange,
  type LogRange,
  type Ref,
  type Slice,
  type Storage,
} from "../store.ts";
import { COMMIT } from "./commit-script.ts";
import { contentsOf, slicesOf } from "./contents.ts";
import type { RedisLink } from "./link.ts";
import type { RedisMessages } from "./messages.ts";
import { pairsOf } from "./replies.ts";
import { COUNT_ABOVE, GET, prefixOf, RANGE, READ_STANDINGS, ROOT, STANDING_BEFORE } from "./scripts.ts";
import { RedisSnapshot } from "./snapshot.ts";

export class RedisStorage implements Storage {
  /** Until an upgrade has gathered them into their partition, format 1's keys are read where they lie. */
  isFormat1 = false;

  constructor(
    private readonly link: RedisLink,
    private readonly messages: RedisMessages,
  ) {}

  get(partition: string, refs: Ref[]): Promise<(string | null)[]> {
    const read = (prefix: string): Promise<(string | null)[]> => this.link.run(GET, prefix, refs.flat());
    if (!this.isFormat1) return read(prefixOf(partition));
    // A node that started in the same moment may have just begun the upgrade, and moved these keys.
    return read(this.#prefixOf(partition)).catch((error: Error) =>
      error.message.includes("WRONGTYPE") ? read(prefixOf(partition)) : Promise.reject(error),
    );
  }

  async all(partition: string, collection: string): Promise<Map<string, string>> {
    const key = `${this.#prefixOf(partition)}docs:${collection}`;
    return new Map(pairsOf(await this.link.send(key, ["HGETALL", key])));
  }

  range(partition: string, collection: string, { prefix = "", after = "", skip = 0, limit }: KeyRange): Promise<Doc[]> {
    const args = [collection, `(${after || prefix}`, `(${prefix}\x7f`, String(skip), String(limit)];
    return this.link.run(RANGE, this.#prefixOf(partition), args);
  }

  slices(partition: string, ranges: LogRange[]): Promise<Slice[]> {
    return slicesOf(this.link, this.#prefixOf(partition), ranges);
  }

  async standings(partition: string, list: StandingsList, after: string, limit: number): Promise<Listed[]> {
    const args = [after, String(limit), String(list)];
    return listedOf(await this.link.run<Doc[]>(READ_STANDINGS, this.#prefixOf(partition), args));
  }

  countAbove(partition: string, net: number): Promise<number> {
    return this.link.run(COUNT_ABOVE, this.#prefixOf(partition), [netKey(net)]);
  }

  async netAbove(partition: string, net: number): Promise<number | null> {
    const [key] = await this.link.run<string[]>(STANDING_BEFORE, this.#prefixOf(partition), [netKey(net)]);
    return key === undefined ? null : netIn(key);
  }

  async commit(partition: string, commit: Commit): Promise<CommitResult> {
    const { lease, expect = [], drop = [], dropLogs = [], trim = [], put = [], append = [], publish = [] } = commit;
    const setAccounts = (commit.setAccounts ?? []).map(([name, set]) => [
      name,
      ACCOUNT_FIELDS.map((each) => set[each]),
    ]);
    const postings = [...(commit.postings ?? [])].map(([name, by]) => [
      name,
      by.balance,
      by.staked,
      by.net,
      by.needs,
      by.countsDown ?? 0,
    ]);
    const json = JSON.stringify({ lease, expect, setAccounts, postings, drop, dropLogs, trim, put, append, publish });
    const { channelPrefix, followCommits } = this.messages;
    const prefix = this.#prefixOf(partition);
    const [outcome, flat = [], unsent = [], writes = 0] = await this.link.run<
      [CommitResult["outcome"], string[]?, string[]?, number?]
    >(COMMIT, prefix, [json, channelPrefix, followCommits ? "return" : "publish"]);
    if (outcome === "fenced" || outcome === "conflict") return { outcome };
    this.link.lossGuard.note(prefix, writes);
    await this.messages.publishAll(unsent);
    return { outcome, accounts: new Map(pairsOf(flat).map(([name, stored]) => [name, parseAccount(stored)])) };
  }

  contents(partition: string): Contents {
    return contentsOf(this.link, this.#prefixOf(partition));
  }

  snapshot(partition: string): Promise<Contents> {
    const prefix = this.#prefixOf(partition);
    if (this.isFormat1) return RedisSnapshot.atOnce(this.link, prefix);
    return RedisSnapshot.signedIn(this.link, prefix).catch((error: Error) => {
      // A replica, a user who may only read, or a Redis that is full.
      if (!/READONLY|NOPERM|can't (run|access)|OOM/.test(error.message)) throw error;
      return RedisSnapshot.atOnce(this.link, prefix);
    });
  }

  #prefixOf(partition: string): string {
    return this.isFormat1 && partition === FORMAT_1 ? ROOT : prefixOf(partition);
  }
}
