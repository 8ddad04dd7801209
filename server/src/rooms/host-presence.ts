import { HOST_GONE_MS } from "@baccarat/shared";
import type { ClusterNode } from "../cluster/node.ts";
import type { StoredRoom } from "../store/records.ts";
import { markHostSeen, readHostSeenAt, readRoom } from "../store/repositories/rooms.ts";
import type { Store } from "../store/store.ts";

/** A host who is there is noted about this often. */
export const NOTE_EVERY_MS = 5_000;
/** One note that is late is not an absence. */
const AWAY_AFTER_MS = 3 * NOTE_EVERY_MS;

/** When the host of each room that a guest opened was last there. It is stored, so all nodes agree, after a restart too. */
export class HostPresence {
  /** The rooms that this node has just noted. */
  readonly #noted = new Set<string>();
  /** After a start, an outage or a step of the clock, a host gets time to be noted again. */
  #servingSince = Date.now();

  constructor(
    private readonly store: Store,
    node: Pick<ClusterNode, "on">,
    private readonly onError: (error: unknown) => void,
  ) {
    node.on("availability", () => {
      this.#servingSince = Date.now();
    });
  }

  /** Nothing waits for it, and a note that fails is made up for by the next. */
  note({ id, maker }: StoredRoom): void {
    if (!maker || this.#noted.has(id)) return;
    this.#noted.add(id);
    setTimeout(() => this.#noted.delete(id), NOTE_EVERY_MS / 2).unref();
    markHostSeen(this.store, id).catch(this.onError);
  }

  /** Notes the host if `includes` finds them among those at the room's tables. */
  lookFor(room: string, includes: (host: string) => boolean): void {
    readRoom(this.store, room).then((found) => found?.maker && includes(found.maker) && this.note(found), this.onError);
  }

  /** From when guests may play on by themselves. Null while the host is there, and in the admin's rooms. */
  async playOnAt({ id, maker, openedAt }: StoredRoom, now = Date.now()): Promise<number | null> {
    if (!maker) return null;
    const seenAt = (await readHostSeenAt(this.store, id)) ?? openedAt;
    if (now < seenAt + AWAY_AFTER_MS) return null;
    return Math.max(seenAt + NOTE_EVERY_MS + HOST_GONE_MS, this.#servingSince + AWAY_AFTER_MS);
  }
}
