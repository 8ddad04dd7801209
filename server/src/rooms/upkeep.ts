import { isDeepStrictEqual } from "node:util";
import type { Logger } from "pino";
import type { StoredRoom } from "../store/records.ts";
import { clearDue, markDue, readDue, readRoom, removeRoom } from "../store/repositories/rooms.ts";
import { readOpenTables, readViews } from "../store/repositories/tables.ts";
import { eraseRoom } from "../store/retention/erase.ts";
import { askTables, type StoreAndNode } from "./ask-tables.ts";
import { advanceContest } from "./contest/steps.ts";
import { logUnexpected } from "./recurring.ts";

const LOOK_EVERY_MS = 500;
const ROOMS_A_LOOK = 20;
/** Nothing more is added under a name that a shard no longer has, so it is seldom worth a look. */
const LOOKS_A_FORMER_SHARD = 6;
/** Time for requests that had found the room, and for its tables' owners, to finish with it. */
const ERASE_AFTER_MS = 5_000;

/** Takes the contest as far as it can go, and tells the tables that are behind. */
async function followContest(services: StoreAndNode, room: string): Promise<void> {
  const { store } = services;
  const contest = await advanceContest(store, room);
  if (!contest) return;
  const views = await readViews(store, room, await readOpenTables(store, room));
  const behind = views.filter((view) => !isDeepStrictEqual(view.contest, contest)).map(({ id }) => id);
  await askTables(services, behind, { name: "followContest" });
}

/** After a change to the contest. That is stored, and whatever fails here is due to be done anyway. */
export function tellTables(services: StoreAndNode, room: string): Promise<void> {
  return followContest(services, room).catch(() => {});
}

/** Nothing finds the room afterwards. Its tables close, and all that it held is erased a little later. */
export async function closeRoom(services: StoreAndNode, room: StoredRoom): Promise<void> {
  await removeRoom(services.store, room.id, Date.now() + ERASE_AFTER_MS);
  await askTables(services, await readOpenTables(services.store, room.id), { name: "shut" });
}

/** Does whatever has fallen due in a room. It is safe to repeat, and for several nodes to do at once. */
async function runDueWork(services: StoreAndNode, id: string): Promise<void> {
  const { store } = services;
  const room = await readRoom(store, id);
  if (!room) {
    const ids = await readOpenTables(store, id);
    if (ids.length === 0) return eraseRoom(store, id);
    await askTables(services, ids, { name: "shut" });
    return markDue(store, id, Date.now() + ERASE_AFTER_MS);
  }
  await followContest(services, id);
}

/** One shard's index of due times. */
class DueRooms {
  /** By room, so that a slow one holds up no other. */
  readonly #tending = new Map<string, Promise<unknown>>();
  #looking: Promise<unknown> | null = null;
  /** Where the last look ended, if it left some unread. */
  #after = "";

  constructor(
    private readonly shard: string,
    private readonly services: StoreAndNode,
    private readonly log: Logger,
  ) {}

  async settled(): Promise<void> {
    await this.#looking;
    await Promise.all(this.#tending.values());
  }

  look(): void {
    this.#looking ??= this.#logged(this.#startTending()).finally(() => {
      this.#looking = null;
    });
  }

  async #startTending(): Promise<void> {
    const { store } = this.services;
    const due = await readDue(store, this.shard, Date.now(), this.#after, ROOMS_A_LOOK);
    this.#after = due[ROOMS_A_LOOK - 1]?.[0] ?? "";
    for (const room of new Set(due.map(([, id]) => id))) {
      if (this.#tending.has(room) || this.#tending.size >= ROOMS_A_LOOK) continue;
      const entries = due.filter(([, id]) => id === room);
      const work = runDueWork(this.services, room).then(() => clearDue(store, this.shard, entries));
      const tending = this.#logged(work).finally(() => this.#tending.delete(room));
      this.#tending.set(room, tending);
    }
  }

  /** What fails stays due, and is tried again. */
  #logged(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) => logUnexpected(this.log, error, "upkeep failed"));
  }
}

/** Watches the stored indexes of due times, so that contests end and closed rooms are erased with nobody there. */
export class Upkeep {
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS).unref();
  readonly #byShard = new Map<string, DueRooms>();
  #looks = 0;

  constructor(
    private readonly services: StoreAndNode,
    private readonly log: Logger,
  ) {}

  /** Resolves once the store is in use no more. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await Promise.all([...this.#byShard.values()].map((rooms) => rooms.settled()));
  }

  #look(): void {
    const { names, former } = this.services.store.shards;
    for (const shard of ++this.#looks % LOOKS_A_FORMER_SHARD === 0 ? [...names, ...former] : names) {
      const rooms = this.#byShard.get(shard) ?? new DueRooms(shard, this.services, this.log);
      this.#byShard.set(shard, rooms);
      rooms.look();
    }
  }
}
