import { isDeepStrictEqual } from "node:util";
import { isInSecretRounds, policyOf, RESULTS_PUSHED, type RoomUpdate, STANDINGS_PUSHED } from "@baccarat/shared";
import { readShownStandings } from "../rooms/contest/places.ts";
import { readSharedInfo, TABLES_LISTED } from "../rooms/room-info.ts";
import type { Services } from "../services.ts";
import type { StoredRoom } from "../store/records.ts";
import { readDraws } from "../store/repositories/contests.ts";
import { readListedIds } from "../store/repositories/tables.ts";

export type SharedParts = Pick<RoomUpdate, "info" | "tableCount" | "result" | "standings">;

/** What all who may watch a room are shown of it besides its tables, as last read on this node. */
export class RoomCache {
  readonly parts: SharedParts = {};

  constructor(private readonly services: Services) {}

  get isSecret(): boolean {
    const contest = this.parts.info?.contest;
    return !!contest && isInSecretRounds(contest);
  }

  /** Returns the parts that differ, as `readStandings` does. */
  async readInfo(room: StoredRoom): Promise<SharedParts> {
    const { store } = this.services;
    const info = await readSharedInfo(this.services, room);
    const tableCount = (await readListedIds(store, room.id, 0, TABLES_LISTED)).length;
    const { contest } = info;
    if (contest?.state !== "ended") return this.#keep({ info, tableCount, result: null });
    const { items, next } = await readShownStandings(store, room.id, { limit: RESULTS_PUSHED }, contest.number);
    const draws = await readDraws(store, room.id, contest.number);
    return this.#keep({ info, tableCount, result: { ...contest, standings: items, next, draws } });
  }

  /** Those that nobody is shown are forgotten, and not read. */
  async readStandings(room: string, isStale: boolean, isWanted: boolean): Promise<SharedParts> {
    if (!isWanted || !policyOf(room).isBounded) delete this.parts.standings;
    else if (isStale || !this.parts.standings) {
      return this.#keep({
        standings: await readShownStandings(this.services.store, room, { limit: STANDINGS_PUSHED }),
      });
    }
    return {};
  }

  #keep(read: SharedParts): SharedParts {
    const differs = ([name, part]: [string, unknown]): boolean =>
      !isDeepStrictEqual(this.parts[name as keyof SharedParts], part);
    const changed = Object.fromEntries(Object.entries(read).filter(differs));
    Object.assign(this.parts, changed);
    return changed;
  }
}
