import { type Commit, type Ref, SERVER, SORTED, StoreUnavailable } from "../store.ts";
import type { RedisMessages } from "./messages.ts";

/** Carries the documents that a commit has changed. */
const CHANGES_CHANNEL = "changes";
const MOST_KEPT = 50_000;

type Values = (string | null)[];

/**
 * What a node last read of the server's partition, where players and the list of rooms are. It stands in only while
 * that shard is lost, when nothing there can change, so that rooms on other shards still know their people.
 */
export class LastReads {
  /** Set by the shard's heartbeat, so that nothing waits to find out again. */
  isShardLost = false;
  /** The least recently read first. A change replaces the entry, so a read that was under way cannot fill it. */
  readonly #kept = new Map<string, { value?: string | null | undefined }>();
  #epoch = 0;

  constructor(
    private readonly messages: RedisMessages,
    private readonly read: (refs: Ref[]) => Promise<Values>,
  ) {
    void messages.subscribe(CHANGES_CHANNEL, (json) => {
      const stale = (JSON.parse(json) as Ref[]).filter((ref) => this.#kept.delete(ref.join("\n")));
      if (stale.length > 0) this.get(stale).catch(() => {});
    });
  }

  async get(refs: Ref[]): Promise<Values> {
    const copies = this.isShardLost && this.#copiesOf(refs);
    if (copies) return copies;
    this.#forgetIfChangesMissed();
    const entries = refs.map((ref) => this.#entryFor(ref.join("\n")));
    try {
      const values = await this.read(refs);
      for (const [index, entry] of entries.entries()) entry.value = values[index];
      return values;
    } catch (error) {
      return (error instanceof StoreUnavailable && this.#copiesOf(refs)) || Promise.reject(error);
    } finally {
      // So that made-up tokens push out no real player's.
      for (const ref of refs) if (!this.#kept.get(ref.join("\n"))?.value) this.#kept.delete(ref.join("\n"));
      for (const key of this.#kept.keys()) {
        if (this.#kept.size <= MOST_KEPT) break;
        this.#kept.delete(key);
      }
    }
  }

  /** To be published inside the commit, since one that is never acknowledged can have landed too. */
  noticeOf({ put = [] }: Commit): unknown {
    const refs = put.flatMap(([collection, key]) => (collection.startsWith(SORTED) ? [] : [[collection, key]]));
    return refs.length > 0 ? this.messages.routed(SERVER, [[CHANGES_CHANNEL, JSON.stringify(refs)]])[0] : undefined;
  }

  #copiesOf(refs: Ref[]): string[] | null {
    this.#forgetIfChangesMissed();
    const values = refs.flatMap((ref) => this.#kept.get(ref.join("\n"))?.value ?? []);
    return values.length === refs.length ? values : null;
  }

  #forgetIfChangesMissed(): void {
    const { hearsBroadcasts, broadcastEpoch } = this.messages;
    if (!hearsBroadcasts || broadcastEpoch !== this.#epoch) this.#kept.clear();
    this.#epoch = broadcastEpoch;
  }

  #entryFor(key: string): { value?: string | null | undefined } {
    const entry = this.#kept.get(key) ?? {};
    this.#kept.delete(key);
    this.#kept.set(key, entry);
    return entry;
  }
}
