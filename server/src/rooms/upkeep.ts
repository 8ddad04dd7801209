import { isDeepStrictEqual } from "node:util";
import { isRetryable, Refusal } from "@baccarat/shared";
import type { Logger } from "pino";
import type { ClusterNode } from "../cluster/node.ts";
import type { StoredRoom } from "../store/records.ts";
import { clearDue, markDue, readDue, readRoom, removeRoom } from "../store/repositories/rooms.ts";
import { readOpenTables, readViews } from "../store/repositories/tables.ts";
import { eraseRoom } from "../store/retention/erase.ts";
import { type Store, StoreUnavailable } from "../store/store.ts";
import type { TableRequest } from "../table/requests.ts";
import { advanceContest } from "./contest/steps.ts";

const LOOK_EVERY_MS = 500;
const ROOMS_A_LOOK = 20;
/** Time for requests that had found the room, and for its tables' owners, to finish with it. */
const ERASE_AFTER_MS = 5_000;

export interface Keeper {
  store: Store;
  node: Pick<ClusterNode, "ask">;
}

/** Throws if a table could not be reached. */
export async function askTables({ node }: Keeper, tables: string[], request: TableRequest): Promise<void> {
  for (const answer of await Promise.all(tables.map((table) => node.ask(table, request)))) {
    if (!answer.ok && isRetryable(answer.error.code)) throw new Refusal(answer);
  }
}

/** Takes the contest as far as it can go, and tells the tables that are behind. */
export async function followContest(keeper: Keeper, room: string): Promise<void> {
  const { store } = keeper;
  const contest = await advanceContest(store, room);
  if (!contest) return;
  const views = await readViews(store, room, (await readOpenTables(store, room)).ids);
  const behind = views.filter((view) => !isDeepStrictEqual(view.contest, contest)).map(({ id }) => id);
  await askTables(keeper, behind, { name: "followContest" });
}

/** Nothing finds the room afterwards. Its tables close, and all that it held is erased a little later. */
export async function closeRoom(keeper: Keeper, room: StoredRoom): Promise<void> {
  await removeRoom(keeper.store, room.id, Date.now() + ERASE_AFTER_MS);
  await askTables(keeper, (await readOpenTables(keeper.store, room.id)).ids, { name: "shut" });
}

/** Does whatever has fallen due in a room. It is safe to repeat, and for several nodes to do at once. */
async function runDueWork(keeper: Keeper, id: string): Promise<void> {
  const { store } = keeper;
  const room = await readRoom(store, id);
  if (!room) {
    const { ids } = await readOpenTables(store, id);
    if (ids.length === 0) return eraseRoom(store, id);
    await askTables(keeper, ids, { name: "shut" });
    return markDue(store, id, Date.now() + ERASE_AFTER_MS);
  }
  await followContest(keeper, id);
}

/** Watches the stored index of due times, so that contests end and closed rooms are erased with nobody there. */
export class Upkeep {
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS).unref();
  /** By room, so that a slow one holds up no other. */
  readonly #tending = new Map<string, Promise<unknown>>();
  #looking: Promise<unknown> | null = null;
  /** Where the last look ended, if it left some unread. */
  #after = "";

  constructor(
    private readonly keeper: Keeper,
    private readonly log: Logger,
  ) {}

  /** Resolves once the store is in use no more. */
  async stop(): Promise<void> {
    clearInterval(this.#timer);
    await this.#looking;
    await Promise.all(this.#tending.values());
  }

  #look(): void {
    this.#looking ??= this.#logged(this.#startTending()).finally(() => {
      this.#looking = null;
    });
  }

  async #startTending(): Promise<void> {
    const { store } = this.keeper;
    const due = await readDue(store, Date.now(), this.#after, ROOMS_A_LOOK);
    this.#after = due[ROOMS_A_LOOK - 1]?.key ?? "";
    for (const room of new Set(due.map((each) => each.room))) {
      if (this.#tending.has(room) || this.#tending.size >= ROOMS_A_LOOK) continue;
      const tend = async (): Promise<void> => {
        await runDueWork(this.keeper, room);
        await clearDue(
          store,
          due.filter((each) => each.room === room),
        );
      };
      this.#tending.set(
        room,
        this.#logged(tend()).finally(() => this.#tending.delete(room)),
      );
    }
  }

  /** What fails stays due, and is tried again. */
  #logged(work: Promise<void>): Promise<void> {
    return work.catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable || error instanceof Refusal))
        this.log.error({ err: error }, "upkeep failed");
    });
  }
}
