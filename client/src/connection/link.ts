import {
  type AnswerTo,
  type CommandName,
  type ErrorBody,
  type Frame,
  isRetryable,
  type LobbyUpdate,
  type OfferAnswer,
  type Payload,
  type Peel,
  type Reaction,
  type RoomUpdate,
  refuse,
  type ServerToClient,
  type SignalName,
  type ViewerOffer,
  type YouUpdate,
} from "@baccarat/shared";
import { atom } from "nanostores";
import { io, type Socket } from "socket.io-client";
import { sleepWithJitter } from "./sleep.ts";

/** The server answers within a second, so a longer silence means a lost command or a dead link. */
const ANSWER_TIMEOUT_MS = 3_000;
/** Shorter, so that with the quiet before it a dead link is noticed within five seconds. */
const PING_TIMEOUT_MS = 2_200;
/** An attempt that ends with no error holds up the next for this long, and Socket.IO's 20 seconds is a whole round. */
const CONNECT_TIMEOUT_MS = 5_000;
/** Every third attempt waits this long, for a link that is only slow. */
const PATIENT_CONNECT_MS = 12_000;
export const RETRY_MS = 300;

export interface LinkOptions {
  url: string;
  token?: string | undefined;
  /** Pings when nothing has been heard, since a link that drops every packet looks open for 45 seconds. */
  pings?: boolean;
}

/** @internal What the lobby gives as its `table`. No table has this id. */
export const LOBBY = "";

/** @internal What a link tells one of the tables that it carries, or the lobby. */
export interface Subscriber {
  table: string;
  /** How long a silence may last before the link is tested. */
  quietMs(): number;
  onConnect(): void;
  /** With an error, the link will not come back. */
  onLost(error: ErrorBody | null): void;
  onFrame?(frame: Frame): void;
  onUpdate?(update: YouUpdate): void;
  onPeel?(peel: Peel): void;
  onReaction?(reaction: Reaction): void;
  onLobby?(update: LobbyUpdate): void;
  onRoom?(update: RoomUpdate): void;
  onStatus(available: boolean): void;
}

/** @internal The camera that viewers' offers are for. */
export interface ViewerService {
  onOffer(offer: ViewerOffer): Promise<OfferAnswer>;
  onLeft(viewer: string): void;
  onCut(): void;
}

/** One socket for one person, at any number of different tables. */
export class Link {
  /** @internal How many tries to connect have failed in a row. */
  readonly $failures = atom<number>(0);
  readonly #socket: Socket<ServerToClient, Record<string, (payload: unknown, ack?: (answer: never) => void) => void>>;
  readonly #subscribers = new Set<Subscriber>();
  readonly #pings: boolean;
  #quietTimer: ReturnType<typeof setTimeout> | undefined;
  #hasEnded = false;
  #roundTripMs = 0;

  constructor({ url, token, pings = false }: LinkOptions) {
    this.#pings = pings;
    // Socket.IO would take a path for a namespace.
    const [, origin, base] = /^((?:\w+:\/\/)?[^/]*)(.*?)\/*$/.exec(url) ?? [];
    this.#socket = io(origin, {
      path: `${base}/socket.io`,
      transports: ["websocket"],
      forceNew: true,
      auth: token ? { token } : {},
      reconnectionDelay: RETRY_MS,
      reconnectionDelayMax: 3_000,
      timeout: CONNECT_TIMEOUT_MS,
    });
    let openedAt = 0;
    this.#socket.io.on("open", () => {
      openedAt = Date.now();
    });
    this.#socket.on("connect", () => {
      this.#roundTripMs = Date.now() - openedAt;
      this.$failures.set(0);
      this.#tell(undefined, (each) => each.onConnect());
    });
    this.#socket.on("disconnect", () => this.#lost(null));
    this.#socket.on("connect_error", ({ data }: Error & { data?: ErrorBody }) => {
      this.$failures.set(data ? 0 : this.$failures.get() + 1);
      this.#socket.io.timeout(this.$failures.get() % 3 === 2 ? PATIENT_CONNECT_MS : CONNECT_TIMEOUT_MS);
      this.#lost(data && !isRetryable(data.code) ? data : null);
    });
    this.#socket.on("table:events", (frame) => this.#tell(frame.table, (each) => each.onFrame?.(frame)));
    this.#socket.on("table:peel", (peel) => this.#tell(peel.table, (each) => each.onPeel?.(peel)));
    this.#socket.on("table:reaction", (reaction) => this.#tell(reaction.table, (each) => each.onReaction?.(reaction)));
    this.#socket.on("you:update", (update) => this.#tell(undefined, (each) => each.onUpdate?.(update)));
    this.#socket.on("table:status", ({ table, available }) => this.#tell(table, (each) => each.onStatus(available)));
    this.#socket.on("lobby:update", (update) => this.#tell(LOBBY, (each) => each.onLobby?.(update)));
    this.#socket.on("lobby:room", (update) => this.#tell(LOBBY, (each) => each.onRoom?.(update)));
    this.#socket.on("lobby:status", ({ available }) => this.#tell(LOBBY, (each) => each.onStatus(available)));
    this.#socket.on("you:signedOut", ({ table, error }) => {
      this.#hasEnded ||= table === undefined;
      this.#tell(table, (each) => each.onLost(error));
    });
  }

  get isConnected(): boolean {
    return this.#socket.connected;
  }

  /** It was refused, or its last table has left. */
  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** @internal */
  attach(subscriber: Subscriber): void {
    this.#subscribers.add(subscriber);
  }

  /** @internal */
  carries(table: string | undefined): boolean {
    return [...this.#subscribers].some((each) => each.table === table);
  }

  /** @internal Leaves the table as a dropped link would, with the seat held. */
  detach(subscriber: Subscriber): void {
    if (!this.#subscribers.delete(subscriber)) return;
    const { table } = subscriber;
    if (this.#subscribers.size > 0) {
      void (table === LOBBY ? this.ask("lobby:leave", {}) : this.ask("table:leave", { table, holdSeat: true }));
    } else {
      this.#hasEnded = true;
      clearTimeout(this.#quietTimer);
      this.#socket.close();
    }
  }

  /** @internal Returns the function that ends it. */
  serveViewers(table: string, { onOffer, onLeft, onCut }: ViewerService): () => void {
    const offered: ServerToClient["video:offer"] = (offer, answer) =>
      offer.table === table && onOffer(offer).then(answer);
    const left: ServerToClient["video:left"] = (notice) => notice.table === table && onLeft(notice.viewer);
    this.#socket.on("video:offer", offered).on("video:left", left).on("disconnect", onCut);
    return () => this.#socket.off("video:offer", offered).off("video:left", left).off("disconnect", onCut);
  }

  /** @internal Sends a command once. After `unavailable` it may or may not have taken effect. */
  async ask<Name extends CommandName>(name: Name, payload: Payload<Name>): Promise<AnswerTo<Name>> {
    // Never emitted while offline: Socket.IO would replay it before the table is joined again.
    if (!this.#socket.connected) return refuse("unavailable");
    const { engine } = this.#socket.io;
    const sentAt = Date.now();
    try {
      const answer = await this.#socket
        .timeout(this.#patienceMs(ANSWER_TIMEOUT_MS))
        .emitWithAck(name as string, payload);
      this.#answered(sentAt);
      return answer;
    } catch {
      engine.close();
      return refuse("unavailable");
    }
  }

  /** @internal For what is worthless when late, and needs no answer. */
  signal<Name extends SignalName>(name: Name, payload: Payload<Name>): void {
    if (this.#socket.connected) this.#socket.emit(name as string, payload);
  }

  #tell(table: string | undefined, tell: (subscriber: Subscriber) => void): void {
    for (const each of [...this.#subscribers]) if (table === undefined || table === each.table) tell(each);
    this.#heard();
  }

  #heard(): void {
    clearTimeout(this.#quietTimer);
    if (!this.#pings || this.#hasEnded || !this.#socket.connected) return;
    const quietMs = Math.min(...[...this.#subscribers].map((each) => each.quietMs()));
    this.#quietTimer = setTimeout(() => this.#ping(), quietMs);
  }

  #ping(): void {
    const { engine } = this.#socket.io;
    this.#quietTimer = setTimeout(() => engine.close(), this.#patienceMs(PING_TIMEOUT_MS));
    const sentAt = Date.now();
    this.#socket.emit("link:ping", {}, () => this.#answered(sentAt));
  }

  #answered(sentAt: number): void {
    this.#roundTripMs = Date.now() - sentAt;
    this.#heard();
  }

  /** A link that is slow but steady is given twice its last round trip. */
  #patienceMs(usualMs: number): number {
    return Math.max(usualMs, Math.min(2 * this.#roundTripMs, PATIENT_CONNECT_MS));
  }

  #lost(error: ErrorBody | null): void {
    if (this.#hasEnded) return;
    this.#hasEnded = error !== null;
    this.#tell(undefined, (each) => each.onLost(error));
    // Socket.IO reconnects by itself only when the server did not end or refuse the connection.
    if (!error && !this.#socket.active)
      void sleepWithJitter(4 * RETRY_MS).then(() => this.#hasEnded || this.#socket.connect());
  }
}
