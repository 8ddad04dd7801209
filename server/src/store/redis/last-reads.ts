import { type Commit, type Ref, SERVER, SORTED, StoreUnavailable } from "../store.ts";
import type { RedisMessages } from "./messages.ts";

/** Carries the documents that a commit has changed. */
const CHANGES_CHANNEL = "changes";
const MOST_KEPT = 50_000;
const READ_AGAIN_AT_ONCE = 500;

type Values = (string | null)[];

interface Entry {
  ref: Ref;
  value?: string | null | undefined;
}

/**
 * What a node last read of the server's partition, where players and the list of rooms are. It stands in only while
 * that shard is lost, when nothing there can change, so that rooms on other shards still know their people.
 */
export class LastReads {
  #isShardLost = false;
  /** The least recently read first. A change replaces the entry, so a read that was under way cannot fill it. */
  readonly #kept = new Map<string, Entry>();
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

  /** Told by the shard's heartbeat, so that nothing waits to find out again. */
  noteHeartbeat(isAnswered: boolean): void {
    const isRegained = isAnswered && this.#isShardLost;
    this.#isShardLost = !isAnswered;
    if (isRegained) this.#readAllAgain().catch(() => {});
  }

  async get(refs: Ref[]): Promise<Values> {
    const copies = this.#isShardLost && this.#copiesOf(refs);
    if (copies) return copies;
    this.#forgetIfChangesMissed();
    const entries = refs.map((ref) => this.#entryFor(ref));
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

  /** The notice of a change may have died with the shard, and a stale copy would serve in its next outage. */
  async #readAllAgain(): Promise<void> {
    const refs = [...this.#kept.values()].map(({ ref }) => ref);
    this.#kept.clear();
    while (refs.length > 0) await this.get(refs.splice(0, READ_AGAIN_AT_ONCE));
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

  #entryFor(ref: Ref): Entry {
    const key = ref.join("\n");
    const entry = this.#kept.get(key) ?? { ref };
    this.#kept.delete(key);
    this.#kept.set(key, entry);
    return entry;
  }
}
