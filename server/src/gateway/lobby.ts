import { type Answer, type LobbyWatch, MAIN, policyOf, refuse } from "@baccarat/shared";
import { isKey } from "../access/players.ts";
import { identifyOnSocket } from "../access/watchers.ts";
import type { Affects } from "../cluster/node.ts";
import { requireRoom } from "../rooms/rooms.ts";
import type { Services } from "../services.ts";
import { SERVER } from "../store/store.ts";
import { RoomFeed, type Visitor } from "./room-feed.ts";
import type { Wire } from "./wire.ts";

interface LobbyCaller extends Pick<Visitor, "wire" | "player" | "bindGuest"> {
  address: string;
}

interface Watch {
  room: string;
  end?: () => void;
}

/** Which room's feed each of this node's sockets is sent. A room has a feed for as long as it has visitors here. */
export class Lobby {
  readonly #feeds = new Map<string, RoomFeed>();
  /** By socket, its latest. */
  readonly #watches = new Map<Wire, Watch>();

  constructor(private readonly services: Services) {}

  async watch({ address, ...caller }: LobbyCaller, asked: LobbyWatch): Promise<Answer> {
    const { services } = this;
    const { wire, player } = caller;
    const { room = MAIN, page = 1, key, brief } = asked;
    this.leave(wire);
    const watch: Watch = { room };
    this.#watches.set(wire, watch);
    if (!services.node.isAvailable(room)) return refuse("unavailable");
    await requireRoom(services.store, room);
    if (asked.room) await caller.bindGuest();
    const watcher = await identifyOnSocket(services, { room }, { bearer: key, address, player });
    const staffKey = isKey(key) ? key : undefined;
    // Nobody is identified in a room that has no door.
    const isAdmin = policyOf(room).hasDoor
      ? !!watcher.isAdmin
      : !!staffKey && (await services.keys.recogniseAdmin(staffKey, address));
    if (this.#watches.get(wire) !== watch) return { ok: true };
    const feed = this.#feeds.get(room) ?? new RoomFeed(services, room, () => this.#feeds.delete(room));
    this.#feeds.set(room, feed);
    const visitor: Visitor = {
      ...caller,
      watcher,
      isAdmin,
      key: staffKey,
      page: brief ? null : page,
      hearsRoom: asked.room !== undefined,
      notices: [],
    };
    watch.end = () => feed.remove(visitor);
    await feed.add(visitor);
    return { ok: true };
  }

  leave(wire: Wire): Answer {
    this.#watches.get(wire)?.end?.();
    this.#watches.delete(wire);
    return { ok: true };
  }

  /** Somebody may have lost the right to watch it. */
  recheck(room: string): void {
    this.#feeds.get(room)?.recheck();
  }

  lookForHosts(): void {
    for (const feed of this.#feeds.values()) feed.lookForHost();
  }

  tellAvailability(available: boolean, affects: Affects): void {
    for (const [wire, { room }] of this.#watches) if (affects(room)) wire.socket.emit("lobby:status", { available });
    // A room's name and code are on the server's shard.
    for (const [room, feed] of this.#feeds) if (affects(room) || (available && affects(SERVER))) feed.invalidate();
  }
}
