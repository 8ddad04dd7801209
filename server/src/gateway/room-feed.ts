import { setImmediate as nextTurn } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Refusal, type RoomDoor, type RoomTopic, type RoomUpdate } from "@baccarat/shared";
import pLimit from "p-limit";
import { type Watcher, whyKeptOut } from "../access/watchers.ts";
import { elapsedMs } from "../clock.ts";
import { once } from "../once.ts";
import { readRoomDoor } from "../rooms/room-info.ts";
import { refusalFor, type Services } from "../services.ts";
import type { StoredRoom } from "../store/records.ts";
import { type LobbyHint, lobbyChannel } from "../store/repositories/channels.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { LobbyPage } from "./lobby-page.ts";
import { RoomCache, type SharedParts } from "./room-cache.ts";
import { type Packet, packetOf, type Wire } from "./wire.ts";

const TICK_MS = 250;
/** The standings are read, and the host is told of changes, no more often than this. */
const SLOW_TICK_MS = 1_000;
/** So that a crowd, of any size, reads its own places at no more than about ten a second. */
const SPREAD_MS_A_VISITOR = 200;
const CHECKS_A_TURN = 25;

export interface Visitor {
  wire: Wire;
  watcher: Watcher;
  /** Whose socket it is. A token that was given as a key is a screen's, which does not count as the host being there. */
  player: string | undefined;
  key: string | undefined;
  isAdmin: boolean;
  /** Null for one who wants no tables or standings. */
  page: number | null;
  hearsRoom: boolean;
  /** Has the socket hear the updates of its player's guest, if there is one by now. */
  bindGuest: () => Promise<unknown>;
  /** Missing until it has first been checked. */
  rights?: Rights;
  /** It has been sent everything, or the door, so that changes are enough. */
  isSynced?: boolean;
  notices: RoomTopic[];
}

interface Rights {
  /** For one who is kept out. */
  door: RoomDoor | null;
  /** The room's maker. */
  isMaker: boolean;
  /** Its maker or the holder of its host key, but not the admin. */
  isOwnHost: boolean;
}

type Stale = Pick<LobbyHint, "isRelisted" | "room" | "standings" | "host"> & { tables: Set<string>; isAll?: boolean };

const roomPacket = (update: RoomUpdate): Packet => packetOf("lobby:room", JSON.stringify(update));

/**
 * Pushes one room to its visitors on this node. Commits only hint at what has changed. Each tick reads that once,
 * however many are looking, then asks again about whoever may have lost the right to watch, and only then sends.
 */
export class RoomFeed {
  readonly #visitors = new Set<Visitor>();
  readonly #unchecked = new Set<Visitor>();
  readonly #pages = new Map<number, LobbyPage>();
  readonly #cache: RoomCache;
  #room: StoredRoom | null = null;
  #stale: Stale = { tables: new Set() };
  #hasFailed = false;
  #tickAt = 0;
  #slowTickAt = 0;
  #timer: NodeJS.Timeout | undefined;
  /** Reads take turns, so that an older one never overwrites a newer, and the tables get a turn after each. */
  readonly #queue = pLimit(1);
  readonly #subscribe = once(() =>
    this.services.store.messages.subscribe(lobbyChannel(this.id), (json) => this.#onHint(JSON.parse(json))),
  );

  constructor(
    private readonly services: Services,
    private readonly id: string,
    private readonly onEmpty: () => void,
  ) {
    this.#cache = new RoomCache(services);
  }

  /** Resolves once the visitor has been sent everything. */
  add(visitor: Visitor): Promise<void> {
    this.#visitors.add(visitor);
    this.#unchecked.add(visitor);
    return this.#inTurn(async () => {
      if (this.#hasFailed) throw new Refusal("unavailable");
      if (this.#visitors.has(visitor) && !visitor.isSynced) await this.#push({ tables: new Set() });
    });
  }

  remove(visitor: Visitor): void {
    this.#unchecked.delete(visitor);
    if (this.#visitors.delete(visitor)) this.#tickSoon();
  }

  recheck(): void {
    for (const visitor of this.#visitors) this.#unchecked.add(visitor);
    this.#tickSoon();
  }

  /** For when hints may have been missed. */
  invalidate(): void {
    Object.assign(this.#stale, { isAll: true, isRelisted: true, room: true });
    this.recheck();
  }

  /** Notes a host who is here. No commit says that one has been away for long, so that is read now. */
  lookForHost(): void {
    const { hosts } = this.services;
    const room = this.#room;
    if (!room?.maker) return;
    if ([...this.#visitors].some(({ rights }) => rights?.isOwnHost)) hosts.note(room);
    hosts.playOnAt(room).then(
      (at) => at === this.#cache.parts.info?.playOnAt || this.#onHint({ room: true }),
      () => this.#onHint({ room: true }),
    );
  }

  #onHint({ table, players, ...flags }: LobbyHint): void {
    if (table) this.#stale.tables.add(table);
    for (const flag of ["isRelisted", "room", "standings", "host"] as const) if (flags[flag]) this.#stale[flag] = true;
    if (table || flags.room) this.#stale.host = true;
    const changed = new Set(players);
    for (const visitor of players ? this.#visitors : []) {
      if (!changed.has(visitor.watcher.player ?? "")) continue;
      this.#unchecked.add(visitor);
      visitor.notices = ["own"];
      if (visitor.hearsRoom) visitor.bindGuest().catch(() => visitor.wire.cut());
    }
    this.#tickSoon();
  }

  #tickSoon(): void {
    const tick = (): void => void this.#inTurn(() => this.#tick()).catch(() => {});
    this.#timer ??= setTimeout(tick, Math.max(0, this.#tickAt + TICK_MS - elapsedMs())).unref();
  }

  async #tick(): Promise<void> {
    if (this.#visitors.size === 0) {
      // Its timer stays set, so it never ticks again.
      this.services.store.messages.unsubscribe(lobbyChannel(this.id));
      return this.onEmpty();
    }
    const { standings = false, host = false, ...stale } = this.#stale;
    [this.#tickAt, this.#timer] = [elapsedMs(), undefined];
    const isSlowTick = (standings || host) && this.#tickAt >= this.#slowTickAt + SLOW_TICK_MS;
    if (isSlowTick) this.#slowTickAt = this.#tickAt;
    this.#stale = { tables: new Set(), ...(!isSlowTick && { standings, host }) };
    if (!isSlowTick && (standings || host)) this.#tickSoon();
    await this.#push(isSlowTick ? { ...stale, standings, host } : stale);
  }

  /** A room's shard can be away while the node's own is there, so a failure is told like an outage. */
  async #push(stale: Stale): Promise<void> {
    try {
      await this.#readAndSend(stale);
    } catch (error) {
      if (!this.#hasFailed) {
        refusalFor(error, this.services.telemetry);
        this.#tellStatus(false);
      }
      for (const visitor of this.#visitors) visitor.isSynced = false;
      this.invalidate();
      throw error;
    }
    if (this.#hasFailed && stale.isAll) this.#tellStatus(true);
  }

  #tellStatus(available: boolean): void {
    this.#hasFailed = !available;
    for (const { wire } of this.#visitors) wire.socket.emit("lobby:status", { available });
  }

  async #readAndSend(stale: Stale): Promise<void> {
    await this.#subscribe();
    const [roomBefore, before] = [this.#room, this.#cache.parts.info];
    let parts: SharedParts = {};
    if (stale.room || stale.isRelisted || !this.#room || !before) {
      this.#room = await readRoom(this.services.store, this.id);
      if (!this.#room) return this.#close();
      parts = await this.#cache.readInfo(this.#room);
    }
    const room = this.#room;
    const hasDoorChanged = (["door", "name", "logo"] as const).some(
      (field) => parts.info && parts.info[field] !== before?.[field],
    );
    if (hasDoorChanged || room.maker !== roomBefore?.maker) this.recheck();

    const pages = new Set([...this.#visitors].flatMap(({ page }) => page ?? []));
    const hasContestChanged = !!parts.info && !isDeepStrictEqual(parts.info.contest, before?.contest);
    const mayHaveMoved = hasContestChanged || !!stale.isAll || (!!stale.standings && !this.#cache.isSecret);
    const standings = await this.#cache.readStandings(this.id, mayHaveMoved || !!stale.standings, pages.size > 0);
    const tables = await this.#readPages(pages, stale);
    await this.#checkVisitors(room);
    const changed: RoomTopic[] = mayHaveMoved ? ["standings"] : [];
    this.#send(tables, { ...parts, ...standings }, changed, mayHaveMoved || !!stale.host);
  }

  async #readPages(wanted: Set<number>, { isAll, isRelisted, tables }: Stale): Promise<Map<number, Packet | null>> {
    const packets = new Map<number, Packet | null>();
    for (const number of this.#pages.keys()) if (!wanted.has(number)) this.#pages.delete(number);
    for (const number of wanted) {
      const known = this.#pages.get(number);
      const page = known ?? new LobbyPage(this.services.store, this.id, number);
      packets.set(number, await page.refresh(!known || !!isRelisted, (table) => isAll || tables.has(table)));
      this.#pages.set(number, page);
      if (!known || tables.size > 0) await nextTurn();
    }
    return packets;
  }

  /** One who is marked again meanwhile comes round again. */
  async #checkVisitors(room: StoredRoom): Promise<void> {
    const { keys, hosts } = this.services;
    let checks = 0;
    for (const visitor of this.#unchecked) {
      this.#unchecked.delete(visitor);
      const { watcher, player, key } = visitor;
      const isMaker = room.maker !== undefined && room.maker === watcher.player;
      const isOwnHost = (isMaker && player === room.maker) || (!!key && (await keys.isOwnHost(room.id, key)));
      const isKeptOut = await whyKeptOut(this.services, { room: room.id }, watcher);
      const rights = { door: isKeptOut && (await readRoomDoor(this.services, room)), isMaker, isOwnHost };
      if (this.#visitors.has(visitor) && !isDeepStrictEqual(visitor.rights, rights)) {
        if (isOwnHost) hosts.note(room);
        // So that a page whose key has been replaced finds out.
        if (visitor.rights?.isOwnHost) visitor.notices.push("host");
        Object.assign(visitor, { rights, isSynced: false });
      }
      if (++checks % CHECKS_A_TURN === 0) await nextTurn();
    }
  }

  #send(tables: Map<number, Packet | null>, parts: SharedParts, changed: RoomTopic[], tellsHost: boolean): void {
    const spreadMs = this.#visitors.size * SPREAD_MS_A_VISITOR;
    const update: RoomUpdate = { ...parts, ...(changed.length > 0 && { changed, spreadMs }) };
    const { standings: _standings, ...briefUpdate } = update;
    const [full, brief] = [update, briefUpdate].map((each) => Object.keys(each).length > 0 && roomPacket(each));
    for (const visitor of this.#visitors) {
      const { wire, page, hearsRoom, isAdmin, rights } = visitor;
      // One who came during the reads has a turn of their own to come.
      if (!rights || this.#unchecked.has(visitor) || (page !== null && !this.#pages.has(page))) continue;
      if (!visitor.isSynced) this.#sendEverything(visitor, rights);
      else if (!rights.door) {
        const packets = [page !== null && tables.get(page), hearsRoom && (page === null ? brief : full)];
        for (const packet of packets) if (packet) wire.send(packet);
      }
      visitor.isSynced = true;
      if (tellsHost && (isAdmin || rights.isOwnHost)) visitor.notices.push("host");
      if (hearsRoom && visitor.notices.length > 0) wire.send(roomPacket({ changed: visitor.notices }));
      visitor.notices = [];
    }
  }

  #sendEverything({ wire, page, hearsRoom }: Visitor, { door, isMaker }: Rights): void {
    const { standings: _standings, ...brief } = this.#cache.parts;
    const update = { ...(page === null ? brief : this.#cache.parts), isHost: isMaker };
    if (!door && page !== null) wire.send((this.#pages.get(page) as LobbyPage).whole);
    if (hearsRoom) wire.send(roomPacket(door ? { door } : update));
  }

  #close(): void {
    const packet = roomPacket({ isClosed: true });
    for (const visitor of this.#visitors) {
      visitor.wire.send(packet);
      this.remove(visitor);
    }
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.#queue(work);
    // Other work gets the event loop between any two.
    void this.#queue(nextTurn);
    return result;
  }
}
