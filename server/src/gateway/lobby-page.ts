import { isDeepStrictEqual } from "node:util";
import {
  LOBBY_PAGE_SIZE,
  type LobbyChange,
  type LobbyTable,
  type LobbyUpdate,
  lobbyTableOf,
  policyOf,
} from "@baccarat/shared";
import { roomTableOf, TABLES_LISTED } from "../rooms/room-info.ts";
import { readListedIds, readViews } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { type Packet, packetOf } from "./wire.ts";

function changeOf(before: LobbyTable | undefined, after: LobbyTable): LobbyChange[] {
  if (!before) return [after];
  const fields = Object.entries(after).filter(
    ([field, value]) => !isDeepStrictEqual(before[field as keyof LobbyTable], value),
  );
  if (fields.length === 0) return [];
  const { results, ...change }: LobbyChange = { ...Object.fromEntries(fields), id: after.id };
  if (!results) return [change];
  const known = before.results.length;
  const hasGrown = isDeepStrictEqual(results.slice(0, known), before.results);
  return [hasGrown ? { ...change, newResults: results.slice(known) } : { ...change, results }];
}

/** One page of a room's tables, as its visitors on this node have been told it. */
export class LobbyPage {
  #tables = new Map<string, LobbyTable>();
  #hasMore = false;
  #whole: Packet | null = null;

  constructor(
    private readonly store: Store,
    private readonly room: string,
    private readonly page: number,
  ) {}

  get whole(): Packet {
    this.#whole ??= this.#packetOf({
      isWhole: true,
      order: [...this.#tables.keys()],
      hasMore: this.#hasMore,
      tables: [...this.#tables.values()],
    });
    return this.#whole;
  }

  /** Reads the tables that `isStale` names, and those that are new to the page. Returns what differs. */
  async refresh(isRelisted: boolean, isStale: (table: string) => boolean): Promise<Packet | null> {
    const { store, room } = this;
    const [size, tableOf] = policyOf(room).isBounded ? [TABLES_LISTED, roomTableOf] : [LOBBY_PAGE_SIZE, lobbyTableOf];
    const known = [...this.#tables.keys()];
    const listed = isRelisted ? await readListedIds(store, room, (this.page - 1) * size, size + 1) : null;
    const order = listed?.slice(0, size) ?? known;
    const hasMore = listed ? listed.length > size : this.#hasMore;
    const stale = order.filter((table) => isStale(table) || !this.#tables.has(table));
    const fresh = stale.length > 0 ? (await readViews(store, room, stale)).map(tableOf) : [];
    const tables = fresh.flatMap((table) => changeOf(this.#tables.get(table.id), table));
    const isReordered = hasMore !== this.#hasMore || !isDeepStrictEqual(order, known);
    if (tables.length === 0 && !isReordered) return null;
    for (const table of fresh) this.#tables.set(table.id, table);
    this.#tables = new Map(order.map((table) => [table, this.#tables.get(table) as LobbyTable]));
    this.#hasMore = hasMore;
    this.#whole = null;
    return this.#packetOf({ ...(isReordered && { order, hasMore }), tables });
  }

  #packetOf(update: Omit<LobbyUpdate, "page">): Packet {
    return packetOf("lobby:update", JSON.stringify({ page: this.page, ...update }));
  }
}
