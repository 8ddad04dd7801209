import { DAY_MS, type HostedRoom } from "@baccarat/shared";
import type { Logger } from "pino";
import { Clock } from "../clock.ts";
import type { StoredRoom } from "../store/records.ts";
import { readContest } from "../store/repositories/contests.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import { everyRoom, readImportedAt, readRoom, readUsedAt } from "../store/repositories/rooms.ts";
import { everyOpenView } from "../store/repositories/tables.ts";
import type { StoreAndNode } from "./ask-tables.ts";
import { Recurring } from "./recurring.ts";
import { summaryOf } from "./rooms.ts";
import { closeRoom } from "./upkeep.ts";

/** A server that was off had no way to be used. This outlasts an evening, and still lets one that restarts daily delete. */
const SAFE_AFTER_START_MS = DAY_MS / 2;

/** Deletes the rooms that guests opened once they have gone unused for `days`. With no `days` it deletes none. */
export class IdleRooms {
  readonly #idleMs: number | null;
  readonly #clock = new Clock();
  #passes: Recurring | null = null;
  /** No room is deleted before this time. */
  #safeUntil: number;

  constructor(
    private readonly services: StoreAndNode,
    days: number | undefined,
    private readonly log: Logger,
  ) {
    this.#idleMs = days ? days * DAY_MS : null;
    this.#safeUntil = Date.now() + Math.min(this.#idleMs ?? 0, SAFE_AFTER_START_MS);
  }

  start(): void {
    if (this.#idleMs === null) return;
    this.#passes = new Recurring(() => this.#pass(), this.#idleMs, this.log, "deleting idle rooms failed");
  }

  async stop(): Promise<void> {
    await this.#passes?.stop();
  }

  async describe(room: StoredRoom): Promise<HostedRoom> {
    const { store } = this.services;
    const usedAt = await readUsedAt(store, room);
    const described = { ...summaryOf(room), openedAt: room.openedAt, usedAt, isGuests: room.maker !== undefined };
    if (this.#idleMs === null || !room.maker) return { ...described, deleteAt: null };
    const idleSince = Math.max(usedAt, await readImportedAt(store));
    // Time that the clock has skipped is not time in which nobody came.
    if (this.#clock.follow() !== 0) this.#safeUntil = Date.now() + this.#idleMs;
    return { ...described, deleteAt: Math.round(Math.max(idleSince + this.#idleMs, this.#safeUntil)) };
  }

  async *#pass(): AsyncGenerator<void> {
    const { store } = this.services;
    for await (const id of everyRoom(store)) {
      const room = await readRoom(store, id);
      if (room?.maker) await this.#deleteIfIdle(room);
      yield;
    }
  }

  async #deleteIfIdle(room: StoredRoom): Promise<void> {
    const now = Date.now();
    const { usedAt, deleteAt } = await this.describe(room);
    if (deleteAt === null || now < deleteAt) return;
    if (await this.#isInUse(room.id)) return void (await new RoomChange(room.id).markUsed().save(this.services.store));
    this.log.warn({ room: room.id, name: room.name, usedAt: new Date(usedAt) }, "deleting an idle room");
    await closeRoom(this.services, room);
  }

  async #isInUse(room: string): Promise<boolean> {
    const { store } = this.services;
    const contest = await readContest(store, room);
    if (contest && contest.state !== "ended") return true;
    for await (const views of everyOpenView(store, room)) {
      const isUsed = views.some(
        ({ crowd, stakes, result }) => Object.values(crowd).some(Boolean) || (stakes.bettors > 0 && !result),
      );
      if (isUsed) return true;
    }
    return false;
  }
}
