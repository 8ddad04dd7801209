import { listedOf, netIn, netKey } from "../accounts.ts";
import { type CommitResult, type Doc, FORMAT_1, SERVER, type Storage } from "../store.ts";
import { COMMIT, decodeAccounts, encodeCommit } from "./commit-script.ts";
import { contentsOf, slicesOf } from "./contents.ts";
import type { LastReads } from "./last-reads.ts";
import type { RedisLink } from "./link.ts";
import type { RedisMessages } from "./messages.ts";
import { pairsOf } from "./replies.ts";
import { COUNT_ABOVE, GET, prefixOf, RANGE, READ_STANDINGS, ROOT, STANDING_BEFORE } from "./scripts.ts";
import { RedisSnapshot } from "./snapshot.ts";

/** While `isFormat1`, no upgrade has gathered that format's keys into their partition, so they are read where they lie. */
export function redisStorage(
  link: RedisLink,
  messages: RedisMessages,
  lastReads: LastReads | null,
  isFormat1: () => boolean,
): Storage {
  const prefixFor = (partition: string): string => (partition === FORMAT_1 && isFormat1() ? ROOT : prefixOf(partition));
  return {
    slices: (partition, ranges) => slicesOf(link, prefixFor(partition), ranges),
    countAbove: (partition, net) => link.run(COUNT_ABOVE, prefixFor(partition), [netKey(net)]),
    contents: (partition) => contentsOf(link, prefixFor(partition)),

    get(partition, refs) {
      if (lastReads && partition === SERVER) return lastReads.get(refs);
      const read = (prefix: string): Promise<(string | null)[]> => link.run(GET, prefix, refs.flat());
      if (!isFormat1()) return read(prefixOf(partition));
      // A node that started in the same moment may have just begun the upgrade, and moved these keys.
      return read(prefixFor(partition)).catch((error: Error) =>
        error.message.includes("WRONGTYPE") ? read(prefixOf(partition)) : Promise.reject(error),
      );
    },

    async all(partition, collection) {
      const key = `${prefixFor(partition)}docs:${collection}`;
      return new Map(pairsOf(await link.send(key, ["HGETALL", key])));
    },

    range(partition, collection, { prefix = "", after = "", skip = 0, limit }) {
      return link.run(RANGE, prefixFor(partition), [collection, `(${after || prefix}`, `(${prefix}\x7f`, skip, limit]);
    },

    async standings(partition, list, after, limit) {
      return listedOf(await link.run<Doc[]>(READ_STANDINGS, prefixFor(partition), [after, limit, list]));
    },

    async netAbove(partition, net) {
      const [key] = await link.run<string[]>(STANDING_BEFORE, prefixFor(partition), [netKey(net)]);
      return key === undefined ? null : netIn(key);
    },

    async commit(partition, commit) {
      const publish = messages.routed(partition, commit.publish ?? []);
      const notice = partition === SERVER ? lastReads?.noticeOf(commit) : undefined;
      const json = encodeCommit({ ...commit, publish }, notice);
      const { channelPrefix, followCommits, command } = messages;
      const prefix = prefixFor(partition);
      const [outcome, accounts = "", unsent = [], writes = 0] = await link.run<
        [CommitResult["outcome"], string?, string[]?, number?]
      >(COMMIT, prefix, [json, channelPrefix, followCommits ? "return" : command]);
      if (outcome === "fenced" || outcome === "conflict") return { outcome };
      link.lossGuard.note(prefix, writes);
      await messages.publishAll(prefix, unsent);
      return { outcome, accounts: decodeAccounts(accounts) };
    },

    snapshot(partition) {
      const prefix = prefixFor(partition);
      if (isFormat1()) return RedisSnapshot.atOnce(link, prefix);
      return RedisSnapshot.signedIn(link, prefix).catch((error: Error) => {
        // A replica, a user who may only read, or a Redis that is full.
        if (!/READONLY|NOPERM|can't (run|access)|OOM/.test(error.message)) throw error;
        return RedisSnapshot.atOnce(link, prefix);
      });
    },
  };
}
