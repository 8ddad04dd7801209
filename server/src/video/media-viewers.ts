import { policyOf, roomOf } from "@baccarat/shared";
import { refusalFor, type Services } from "../services.ts";
import type { StoredViewer } from "../store/records.ts";
import { readView } from "../store/repositories/tables.ts";
import { addViewer, dropViewer, readViewer, readViewers } from "../store/repositories/viewers.ts";
import type { MediaServer } from "./media-server.ts";
import { isStillAdmitted } from "./viewers.ts";

const CHECKED_AT_ONCE = 50;
const RECHECK_AGAIN_MS = 3_000;
/** More than one for each that comes, so that sessions which were never ended cannot pile up. */
const SWEPT_FOR_EACH = 3;

/** Who has a private room's picture from the media server. They are stored, so that any node can end it. */
export class MediaViewers {
  /** The rooms whose recheck failed, and is due again. */
  readonly #unchecked = new Set<string>();

  constructor(
    private readonly services: Pick<Services, "store" | "keys" | "telemetry">,
    private readonly media: MediaServer,
  ) {}

  async add(viewer: StoredViewer): Promise<void> {
    const { expiresAt } = viewer.watcher;
    const room = roomOf(viewer.table);
    if (!policyOf(room).hasDoor) return;
    await addViewer(this.services.store, room, viewer);
    if (expiresAt) this.#endIn(expiresAt - Date.now(), viewer);
    // Whatever this misses, the next viewer's sweep may find.
    this.#sweep(room, viewer.session).catch(() => {});
  }

  /** The record goes only once the session has, and by its own camera, so that a viewer cannot shake it off. */
  async end(table: string, camera: string, session: string): Promise<void> {
    const { store } = this.services;
    const stored = await readViewer(store, roomOf(table), session);
    await this.media.leave("whep", stored?.camera ?? camera, session);
    if (stored) await dropViewer(store, roomOf(table), session);
  }

  /** A media server that cannot be reached may still be sending, so it is asked until it answers. */
  recheck(room: string): void {
    this.#checkAll(room).catch((error: unknown) => {
      if (refusalFor(error, this.services.telemetry).error.code === "internal" || this.#unchecked.has(room)) return;
      this.#unchecked.add(room);
      setTimeout(() => {
        this.#unchecked.delete(room);
        this.recheck(room);
      }, RECHECK_AGAIN_MS).unref();
    });
  }

  /** It asks until the media server answers. If this node stops first, a recheck ends the session. */
  #endIn(ms: number, viewer: StoredViewer): void {
    const { table, camera, session } = viewer;
    const endIfOpen = async (): Promise<void> => {
      if (await readViewer(this.services.store, roomOf(table), session)) await this.end(table, camera, session);
    };
    setTimeout(() => endIfOpen().catch(() => this.#endIn(RECHECK_AGAIN_MS, viewer)), ms).unref();
  }

  /** Throws if a session could not be checked or ended, after trying all the others. */
  async #checkAll(room: string): Promise<void> {
    const outcomes: PromiseSettledResult<void>[] = [];
    for (let after: string | undefined = ""; after !== undefined; ) {
      const viewers = await readViewers(this.services.store, room, after, CHECKED_AT_ONCE);
      outcomes.push(...(await Promise.allSettled(viewers.map((viewer) => this.#check(viewer)))));
      after = viewers[CHECKED_AT_ONCE - 1]?.session;
    }
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  async #check(viewer: StoredViewer): Promise<void> {
    const { table, camera, session } = viewer;
    const view = await readView(this.services.store, table);
    // Software goes on sending after its key is replaced, or its table closed.
    const isShown = view?.camera?.id === camera && view.camera.status === "live" && !view.closed;
    if (!isShown || !(await isStillAdmitted(this.services, table, viewer))) await this.end(table, camera, session);
  }

  /** Sessions have random names, so those that follow a new one are a fair sample. */
  async #sweep(room: string, after: string): Promise<void> {
    const { store } = this.services;
    for (const { camera, session } of await readViewers(store, room, after, SWEPT_FOR_EACH)) {
      if (await this.media.hasEnded(camera, session)) await dropViewer(store, room, session);
    }
  }
}
