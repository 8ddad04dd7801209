import {
  applyLobbyUpdate,
  type ErrorBody,
  LOBBY_PAGE_SIZE,
  type LobbyPage,
  policyOf,
  type RoomTopic,
  type RoomUpdate,
  refuse,
} from "@baccarat/shared";
import { atom } from "nanostores";
import { callApi } from "../../connection/api.ts";
import { clockFrom } from "../../connection/clock.ts";
import { type Link, LOBBY, RETRY_MS, type Subscriber } from "../../connection/link.ts";
import { sleepWithJitter } from "../../connection/sleep.ts";
import { errorOf } from "./errors.ts";
import { linkFor } from "./links.ts";

/** No stake hangs on a feed, so its link is tested less often than a table's. */
const QUIET_MS = 8_000;
const POLL_MS = 2_000;
/** Nothing is read again more often than this, however often it changes. */
const REREAD_MS = 1_000;

/** `place` is the reader's own place, and any page of the standings that a whole crowd may have open. */
export type Topic = RoomTopic | "place";
const TOPICS: Topic[] = ["standings", "own", "host", "place"];

export interface FeedState
  extends Pick<RoomUpdate, "info" | "isHost" | "tableCount" | "standings" | "result" | "door"> {
  shown?: LobbyPage & { page: number };
  /** The server's time. */
  clock?: ReturnType<typeof clockFrom>;
  /** Nothing is being pushed. */
  isCutOff?: boolean;
  /** Nor can the room be read, so all this may be out of date. `not-found` once it has closed. */
  error?: ErrorBody | null;
  /** Each rises when what it stands for is worth reading again. */
  changes: Partial<Record<Topic, number>>;
}

type StateChange = { [Part in keyof FeedState]?: FeedState[Part] | undefined };

/** A room as the server pushes it to one token or key. While nothing is pushed it is read every two seconds. */
export class RoomFeed {
  readonly $state = atom<FeedState>({ changes: {} });
  /** The page of tables that each user wants, or 0 for none. */
  readonly #wanted: number[] = [];
  readonly #rereads = new Map<Topic, { at: number; timer: ReturnType<typeof setTimeout> }>();
  readonly #rereadAt = new Map<Topic, number>();
  #link: Link | null = null;
  #pollTimer: ReturnType<typeof setTimeout> | undefined;
  /** An answer counts only if nothing has been asked since. */
  #watches = 0;
  #polls = 0;

  readonly #subscriber: Subscriber = {
    table: LOBBY,
    quietMs: () => QUIET_MS,
    onConnect: () => void this.#watch(),
    onStatus: (available) => (available ? void this.#watch() : this.#cutOff()),
    onLost: (error) => {
      const link = this.#link;
      this.#cutOff();
      // A guest who was removed still has the door to watch.
      if (error && error.code !== "bad-token")
        void sleepWithJitter(RETRY_MS).then(() => link === this.#link && this.#connect());
    },
    onLobby: (update) => {
      const { shown = null } = this.$state.get();
      if (update.isWhole || shown?.page === update.page) {
        this.#set({ shown: { ...applyLobbyUpdate(shown, update), page: update.page } });
      }
    },
    onRoom: (update) => this.#take(update),
    onUpdate: ({ table }) => {
      this.#reread("own");
      // A table on this page knows when its own result may be shown.
      if (!this.#link?.carries(table)) this.#reread("place");
    },
  };

  constructor(
    private readonly room: string,
    private readonly token: string | undefined,
    private readonly key: string | undefined,
  ) {}

  get #page(): number {
    return Math.max(0, ...this.#wanted);
  }

  /** Keeps it going, with that page of tables and the standings unless it is 0. Returns what ends that. */
  use(page: number): () => void {
    const change = (edit: () => unknown): void => {
      const before = this.#page;
      edit();
      if (this.#wanted.length === 0) this.#stop();
      else if (!this.#link) this.#connect();
      else if (this.#page !== before) void this.#watch();
      if (this.#page > before && this.$state.get().isCutOff) void this.#poll();
    };
    change(() => this.#wanted.push(page));
    return () => change(() => this.#wanted.splice(this.#wanted.indexOf(page), 1));
  }

  #set(change: StateChange): void {
    this.$state.set({ ...this.$state.get(), ...change } as FeedState);
  }

  #connect(): void {
    this.#link?.detach(this.#subscriber);
    this.#link = linkFor(this.room, this.token, this.key);
    this.#link.attach(this.#subscriber);
    // A link that neither opens nor fails must not keep the page empty.
    if (!this.$state.get().isCutOff) this.#pollTimer = setTimeout(() => this.#cutOff(), POLL_MS);
    void this.#watch();
  }

  #stop(): void {
    this.#link?.detach(this.#subscriber);
    this.#link = null;
    this.#stopPolling();
    this.$state.set({ changes: this.$state.get().changes });
  }

  async #watch(): Promise<void> {
    const [link, page, { room, key }] = [this.#link, this.#page, this];
    const watch = ++this.#watches;
    const isLatest = (): boolean => watch === this.#watches && link === this.#link;
    // They would no longer be kept up to date.
    if (page === 0) this.#set({ shown: undefined, standings: undefined });
    while (link?.isConnected && isLatest()) {
      const answer = await link.ask("lobby:watch", {
        room,
        ...(key && { key }),
        ...(page ? { page } : { brief: true }),
      });
      if (!isLatest()) return;
      if (answer.ok) return this.#set({ clock: clockFrom(answer.serverTime) });
      if (answer.error.code === "not-found") return this.#take({ isClosed: true });
      this.#cutOff();
      await sleepWithJitter(4 * RETRY_MS);
    }
  }

  #take({ changed = [], spreadMs = 0, isClosed, ...parts }: RoomUpdate): void {
    const isAfresh = isClosed || parts.door || parts.isHost !== undefined;
    if (isAfresh) {
      this.#stopPolling();
      const error = isClosed ? refuse("not-found", { what: "room" }).error : null;
      this.#set({ isCutOff: false, error, ...(!isClosed && { door: undefined, standings: undefined }), ...parts });
    } else this.#set(parts);
    for (const topic of isAfresh ? TOPICS : changed) this.#reread(topic);
    if (changed.includes("own")) this.#reread("place");
    if (changed.includes("standings")) this.#reread("place", Math.random() * spreadMs, true);
  }

  /** A spread read that is already due keeps its time, or a busy room's notices would bring everyone's forward. */
  #reread(topic: Topic, afterMs = 0, isSpread = false): void {
    const now = performance.now();
    const at = Math.max(now + afterMs, (this.#rereadAt.get(topic) ?? -REREAD_MS) + REREAD_MS);
    const due = this.#rereads.get(topic);
    if (due && (isSpread || due.at <= at)) return;
    clearTimeout(due?.timer);
    const timer = setTimeout(() => {
      const { changes } = this.$state.get();
      this.#rereads.delete(topic);
      this.#rereadAt.set(topic, at);
      // A page reads everything again when it is back in sight.
      if (!document.hidden) this.#set({ changes: { ...changes, [topic]: (changes[topic] ?? 0) + 1 } });
    }, at - now);
    this.#rereads.set(topic, { at, timer });
  }

  #cutOff(): void {
    if (this.$state.get().isCutOff) return;
    this.#set({ isCutOff: true, standings: undefined, result: undefined });
    void this.#poll();
  }

  #stopPolling(): void {
    clearTimeout(this.#pollTimer);
    this.#polls++;
  }

  async #poll(): Promise<void> {
    this.#stopPolling();
    const poll = this.#polls;
    for (const topic of TOPICS) this.#reread(topic);
    const read = document.hidden ? {} : await this.#read().catch((thrown: unknown) => ({ error: errorOf(thrown) }));
    if (poll !== this.#polls) return;
    this.#pollTimer = setTimeout(() => this.#poll(), POLL_MS);
    this.#set(read);
  }

  async #read(): Promise<StateChange> {
    const page = this.#page;
    const room = await callApi("GET /rooms/:room", { room: this.room, bearer: this.token ?? this.key });
    if ("keptOut" in room) return { error: null, door: room };
    const { tables, isHost, serverTime, ...info } = room;
    const read = {
      error: null,
      door: undefined,
      info,
      isHost,
      tableCount: tables.length,
      clock: clockFrom(serverTime),
    };
    if (policyOf(this.room).isBounded || page === 0) return { ...read, shown: { tables, hasMore: false, page } };
    const all = await callApi("GET /tables", {});
    const end = page * LOBBY_PAGE_SIZE;
    return { ...read, shown: { tables: all.slice(end - LOBBY_PAGE_SIZE, end), hasMore: all.length > end, page } };
  }
}
