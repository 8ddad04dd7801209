import { COUNTED, listedOf, netIn, netKey, stampedText, stampsOf } from "../accounts.ts";
import { ACCOUNTS, type Doc, type Storage } from "../store.ts";
import { contentsOf, slicesOf } from "./contents.ts";
import { prefixOf, type SqliteFile } from "./file.ts";
import type { LocalLeases } from "./leases.ts";
import type { LocalMessages } from "./messages.ts";
import { countAbove } from "./standings.ts";
import type { Writer } from "./writer.ts";

export function sqliteStorage(file: SqliteFile, writer: Writer, leases: LocalLeases, messages: LocalMessages): Storage {
  return {
    get: async (partition, refs) => file.query("get", prefixOf(partition), JSON.stringify(refs)),
    all: async (partition, collection) => new Map(file.query<Doc[]>("all", prefixOf(partition) + collection)),
    slices: async (partition, ranges) => slicesOf(file, prefixOf(partition), ranges),
    countAbove: async (partition, net) => countAbove(file, prefixOf(partition), net),
    contents: (partition) => contentsOf(file, prefixOf(partition)),

    async range(partition, collection, { prefix = "", after = "", skip = 0, limit }) {
      return file.query("range", prefixOf(partition) + collection, after || prefix, `${prefix}\x7f`, limit, skip);
    },

    async standings(partition, list, after, limit) {
      const prefix = prefixOf(partition);
      return listedOf(file.query<Doc[]>("standings", prefix + ACCOUNTS, prefix + list, after, limit));
    },

    async netAbove(partition, net) {
      const key = file.query<string | null>("standingBefore", prefixOf(partition) + COUNTED, netKey(net));
      return key === null ? null : netIn(key);
    },

    async commit(partition, { lease, publish = [], ...rows }) {
      if (lease && !leases.holds(lease)) return { outcome: "fenced" };
      const stamps = publish.flatMap(([, value]) => stampsOf(value)).filter((name) => !rows.postings?.has(name));
      const result = await writer.run({ prefix: prefixOf(partition), change: { ...rows, stamps } });
      if (result.outcome !== "done") return result;
      for (const [channel, value] of publish) messages.listenerOf(channel)?.(stampedText(value, result.accounts));
      return result;
    },

    async snapshot(partition) {
      const frozen = file.freeze();
      return contentsOf(frozen ?? file, prefixOf(partition), () => frozen?.close());
    },
  };
}
