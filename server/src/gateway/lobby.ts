import { setImmediate as nextTurn } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import {
  type Answer,
  LOBBY_PAGE_SIZE,
  type LobbyChange,
  type LobbyTable,
  type LobbyUpdate,
  lobbyTableOf,
  MAIN,
  refuse,
} from "@baccarat/shared";
import { type LobbyHint, lobbyChannel } from "../store/repositories/channels.ts";
import { readListedIds, readViews } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { type Packet, packetOf, type Wire } from "./wire.ts";

const TICK_MS = 250;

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

/** One page of the lobby, as its visitors on this node have been told it. */
class LobbyPage {
  readonly visitors = new Set<Wire>();
  #tables = new Map<string, LobbyTable>();
  #hasMore = false;
  #whole: Packet | null = null;

  constructor(
    private readonly store: Store,
    private readonly page: number,
  ) {}

  welcome(wire: Wire): void {
    this.#whole ??= this.#packetOf({
      isWhole: true,
      order: [...this.#tables.keys()],
      hasMore: this.#hasMore,
      tables: [...this.#tables.values()],
    });
    this.visitors.add(wire);
    wire.send(this.#whole);
  }

  /** Reads the tables that `isStale` names, and those that are new to the page, and sends what differs. */
  async refresh(isRelisted: boolean, isStale: (table: string) => boolean): Promise<void> {
    const known = [...this.#tables.keys()];
    const skip = (this.page - 1) * LOBBY_PAGE_SIZE;
    const listed = isRelisted ? await readListedIds(this.store, MAIN, skip, LOBBY_PAGE_SIZE + 1) : null;
    const order = listed?.slice(0, LOBBY_PAGE_SIZE) ?? known;
    const hasMore = listed ? listed.length > LOBBY_PAGE_SIZE : this.#hasMore;
    const stale = order.filter((table) => isStale(table) || !this.#tables.has(table));
    const fresh = stale.length > 0 ? (await readViews(this.store, MAIN, stale)).map(lobbyTableOf) : [];
    const tables = fresh.flatMap((table) => changeOf(this.#tables.get(table.id), table));
    const isReordered = hasMore !== this.#hasMore || !isDeepStrictEqual(order, known);
    if (tables.length === 0 && !isReordered) return;
    for (const table of fresh) this.#tables.set(table.id, table);
    this.#tables = new Map(order.map((table) => [table, this.#tables.get(table) as LobbyTable]));
    this.#hasMore = hasMore;
    this.#whole = null;
    const packet = this.#packetOf({ ...(isReordered && { order, hasMore }), tables });
    for (const wire of this.visitors) wire.send(packet);
  }

  #packetOf(update: Omit<LobbyUpdate, "page">): Packet {
    return packetOf("lobby:update", JSON.stringify({ page: this.page, ...update }));
  }
}

/**
 * Pushes the lobby to this node's visitors. Commits only hint at which tables have changed. Each tick reads those that
 * are on a page that someone has open, once, however many are looking.
 */
export class Lobby {
  readonly #pages = new Map<number, LobbyPage>();
  readonly #pageOf = new Map<Wire, number>();
  #stale = new Set<string>();
  #isRelisted = false;
  #isAllStale = false;
  #isAvailable = true;
  #timer: NodeJS.Timeout | undefined;
  /** Reads take turns, so that an older one never overwrites a newer, and the tables get a turn after each. */
  #turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly store: Store) {}

  watch(wire: Wire, number: number): Promise<Answer> {
    this.leave(wire);
    this.#pageOf.set(wire, number);
    return this.#inTurn(async () => {
      if (!this.#isAvailable) return refuse("unavailable");
      const isWanted = (): boolean => this.#pageOf.get(wire) === number;
      if (isWanted() && !this.#pages.has(number)) {
        if (this.#pages.size === 0)
          await this.store.messages.subscribe(lobbyChannel(MAIN), (json) => this.#hear(JSON.parse(json)));
        const page = new LobbyPage(this.store, number);
        await page.refresh(true, () => true);
        this.#pages.set(number, page);
      }
      if (isWanted()) this.#pages.get(number)?.welcome(wire);
      return { ok: true };
    });
  }

  leave(wire: Wire): Answer {
    const number = this.#pageOf.get(wire);
    if (number !== undefined) {
      this.#pageOf.delete(wire);
      this.#pages.get(number)?.visitors.delete(wire);
      this.#tickSoon();
    }
    return { ok: true };
  }

  tellAvailability(available: boolean): void {
    this.#isAvailable = available;
    const packet = packetOf("lobby:status", JSON.stringify({ available }));
    for (const wire of this.#pageOf.keys()) wire.send(packet);
    // Hints may have been missed.
    this.#isAllStale = true;
    this.#tickSoon();
  }

  #hear({ table, isRelisted }: LobbyHint): void {
    this.#stale.add(table);
    this.#isRelisted ||= isRelisted;
    this.#tickSoon();
  }

  #tickSoon(): void {
    this.#timer ??= setTimeout(() => {
      this.#inTurn(() => this.#tick()).catch(() => {
        this.#isAllStale = true;
        this.#tickSoon();
      });
    }, TICK_MS).unref();
  }

  async #tick(): Promise<void> {
    const [stale, isRelisted, isAllStale] = [this.#stale, this.#isRelisted, this.#isAllStale];
    [this.#stale, this.#isRelisted, this.#isAllStale, this.#timer] = [new Set(), false, false, undefined];
    for (const [number, page] of this.#pages) {
      if (page.visitors.size === 0) this.#pages.delete(number);
      else await page.refresh(isRelisted || isAllStale, (table) => isAllStale || stale.has(table));
      await nextTurn();
    }
    if (this.#pages.size === 0) this.store.messages.unsubscribe(lobbyChannel(MAIN));
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.then(nextTurn, nextTurn);
    return result;
  }
}
