import {
  type ActionName,
  type Actions,
  type Answer,
  type AnswerTo,
  applyFrame,
  applyYouUpdate,
  type Card,
  type CommandName,
  type ErrorBody,
  type Frame,
  isRetryable,
  type Joined,
  type Payload,
  type Position,
  Refusal,
  type Role,
  refuse,
  type ServerToClient,
  type Slip,
  type TableEvent,
  type TableView,
  type You,
  type YouUpdate,
  youInRound,
} from "@baccarat/shared";
import { io, type Socket } from "socket.io-client";
import { randomHex } from "./random.ts";

/** The server answers within a second, so a longer silence means a lost command or a dead link. */
const ANSWER_TIMEOUT_MS = 3_000;
/** An attempt that ends with no error holds up the next for this long, and Socket.IO's 20 seconds is a whole round. */
const CONNECT_TIMEOUT_MS = 5_000;
const RETRY_MS = 300;

export interface TableOptions {
  /** The server's origin, such as `http://localhost:3000`. */
  url: string;
  table: string;
  role: Role;
  /** Needed by a player. */
  token?: string | undefined;
  /** Needed by a dealer: the table's dealer key, or the admin key. */
  key?: string | undefined;
}

export interface TableState {
  /**
   * `offline` (no link) and `unavailable` (the server has lost its store) mend by themselves.
   * `refused` and `closed` do not; for the first, `error` says why.
   */
  status: "connecting" | "live" | "offline" | "unavailable" | "refused" | "closed";
  /** Falls to `spectator` when a player's seat is given up or freed. */
  role: Role;
  view: TableView | null;
  you: You | null;
  error: ErrorBody | null;
}

/** `events` are those of the frame that caused the change, and empty for any other change. */
export type TableListener = (state: TableState, events: readonly TableEvent[]) => void;

function pause(ms: number): Promise<void> {
  // Spread out, so that a crowd that lost its server does not come back all at once.
  return new Promise((resolve) => setTimeout(resolve, ms * (0.5 + Math.random())));
}

/** A place at one table. It keeps its view current, joins again after any gap, and repeats commands safely. */
export class TableConnection {
  #state: TableState;
  readonly #options: TableOptions;
  readonly #socket: Socket<ServerToClient, Record<string, (payload: unknown, ack: (answer: never) => void) => void>>;
  readonly #listeners = new Set<TableListener>();
  /** What arrived while a join was in flight; null when none is. */
  #held: { frames: Frame[]; updates: YouUpdate[] } | null = null;
  #clockOffsetMs = 0;
  #lastRev = 0;

  constructor(options: TableOptions) {
    this.#options = options;
    this.#state = { status: "connecting", role: options.role, view: null, you: null, error: null };
    this.#socket = io(options.url, {
      transports: ["websocket"],
      forceNew: true,
      auth: options.token ? { token: options.token } : {},
      reconnectionDelay: RETRY_MS,
      reconnectionDelayMax: 3_000,
      timeout: CONNECT_TIMEOUT_MS,
    });
    this.#socket.on("connect", () => this.catchUp());
    this.#socket.on("disconnect", () => this.#lost(null));
    this.#socket.on("connect_error", (error: Error & { data?: ErrorBody }) => this.#lost(error.data ?? null));
    this.#socket.on("table:events", (frame) => this.#receiveFrame(frame));
    this.#socket.on("you:update", (update) => this.#receiveUpdate(update));
    this.#socket.on("you:signedOut", ({ error }) => this.#update({ status: "refused", error }));
    this.#socket.on("table:status", ({ available }) => {
      if (this.#hasEnded()) return;
      if (available) this.catchUp();
      else this.#update({ status: "unavailable" });
    });
  }

  get state(): TableState {
    return this.#state;
  }

  /** The server's time now, for counting down to a deadline on a device whose clock is wrong. */
  serverNow(): number {
    return Date.now() + this.#clockOffsetMs;
  }

  /** Calls the listener after every change. Returns the function that stops it. */
  subscribe(listener: TableListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves with the first live view that passes the test. Rejects if the connection is refused or closed. */
  until(test: (view: TableView, you: You | null) => boolean = () => true): Promise<TableView> {
    return new Promise((resolve, reject) => {
      const check = ({ status, view, you, error }: TableState): void => {
        if (status === "live" && view && test(view, you)) resolve(view);
        else if (!this.#hasEnded()) return;
        else reject(error ? new Refusal({ ok: false, error }) : new Error("The connection was closed"));
        stop();
      };
      const stop = this.subscribe(check);
      check(this.#state);
    });
  }

  /** Replaces the player's whole slip for the round in view. */
  async bet(bets: Slip): Promise<AnswerTo<"bet:set">> {
    const { round } = this.#view();
    const rev = Math.max(this.#lastRev, this.#state.you?.rev ?? 0) + 1;
    this.#lastRev = rev;
    const answer = await this.send("bet:set", { bets, rev });
    const { you } = this.#state;
    // On Redis the answer can overtake the update, and a caller expects `you` to agree with it.
    if (answer.ok && you?.round === round && you.rev < rev) {
      const { balance, balanceVersion } = answer;
      this.#receiveUpdate({ ...you, bets, rev, balance, balanceVersion });
    }
    return answer;
  }

  /** As the dealer, leaves the phase in view. */
  advance(): Promise<AnswerTo<"dealer:advance">> {
    const { phase, step } = this.#view();
    return this.send("dealer:advance", { phase, step });
  }

  /** As the dealer of a physical shoe, enters the card that is due or corrects one. */
  enterCard(position: Position, card: Card, reason?: string): Promise<AnswerTo<"dealer:card">> {
    return this.send("dealer:card", { position, card, step: this.#view().step, ...(reason && { reason }) });
  }

  /** Sends a command for the round in view, and repeats it under the same id until it has a firm answer. */
  send<Name extends ActionName>(name: Name, fields: Actions[Name]["takes"]): Promise<Answer<Actions[Name]["answers"]>> {
    const { id: table, round } = this.#view();
    return this.#insist(name, { ...fields, id: randomHex(9), table, round });
  }

  /** As the dealer, lists every seated player with their slip and what it was paid. */
  roster(): Promise<AnswerTo<"dealer:roster">> {
    return this.#ask("dealer:roster", { table: this.#options.table });
  }

  /** Takes a seat after watching. A refusal, such as a full table, leaves the connection watching. */
  async sit(): Promise<Answer> {
    const answer = await this.#insist<Joined>("table:join", { table: this.#options.table, role: "player" });
    if (!answer.ok) return answer;
    this.#update({ role: "player", you: answer.you });
    this.catchUp();
    return { ok: true };
  }

  /** Gives up the seat and goes on watching. */
  async stand(): Promise<Answer> {
    const answer = await this.#insist("table:leave", { table: this.#options.table });
    if (answer.ok) this.#update({ role: "spectator" });
    this.catchUp();
    return answer;
  }

  /** Joins again. Call it when a device wakes, since a link that died in its sleep still looks open. */
  catchUp(): void {
    if (!this.#held && this.#socket.connected && !this.#hasEnded()) void this.#join();
  }

  /** Ends the connection. A seat is held for the table's `seatHoldMs`. */
  close(): void {
    this.#update({ status: "closed" });
    this.#socket.close();
  }

  #view(): TableView {
    if (!this.#state.view) throw new Error("The table has not been joined yet: await until() first");
    return this.#state.view;
  }

  #hasEnded(): boolean {
    return this.#state.status === "refused" || this.#state.status === "closed";
  }

  #update(change: Partial<TableState>, events: readonly TableEvent[] = []): void {
    if (this.#state.status === "closed") return;
    const state = { ...this.#state, ...change };
    if (state.you && state.view) state.you = youInRound(state.you, state.view.round);
    this.#state = state;
    for (const listener of [...this.#listeners]) listener(state, events);
  }

  #lost(error: ErrorBody | null): void {
    if (this.#hasEnded()) return;
    if (error && !isRetryable(error.code)) {
      this.#update({ status: "refused", error });
      return;
    }
    this.#update({ status: "offline" });
    // Socket.IO reconnects by itself only when the server did not end or refuse the connection.
    if (!this.#socket.active) void pause(4 * RETRY_MS).then(() => this.#hasEnded() || this.#socket.connect());
  }

  async #ask<Name extends CommandName>(name: Name, payload: Payload<Name>): Promise<AnswerTo<Name>> {
    // Never emitted while offline: Socket.IO would replay it before the table is joined again.
    if (!this.#socket.connected) return refuse("unavailable");
    const link = this.#socket.io.engine;
    try {
      return await this.#socket.timeout(ANSWER_TIMEOUT_MS).emitWithAck(name as string, payload);
    } catch {
      link.close();
      return refuse("unavailable");
    }
  }

  async #insist<Fields>(name: CommandName, payload: object): Promise<Answer<Fields>> {
    for (;;) {
      const isLive = await this.until().catch(() => null);
      if (!isLive) return this.#state.error ? { ok: false, error: this.#state.error } : refuse("unavailable");
      const answer = (await this.#ask(name, payload as Payload<CommandName>)) as Answer<Fields>;
      // Repeating a chat line past its limit would post it long after it was typed.
      const isFirm = answer.ok || !isRetryable(answer.error.code);
      if (isFirm || (name === "chat:send" && answer.error.code === "rate-limited")) return answer;
      await pause(RETRY_MS);
    }
  }

  async #join(): Promise<void> {
    const held: { frames: Frame[]; updates: YouUpdate[] } = { frames: [], updates: [] };
    this.#held = held;
    const { table, key } = this.#options;
    const { role } = this.#state;
    const sentAt = Date.now();
    const answer = await this.#ask("table:join", { table, role, ...(key && { key }) });
    if (!answer.ok && isRetryable(answer.error.code)) {
      if (this.#socket.connected && !this.#hasEnded()) this.#update({ status: "unavailable", error: answer.error });
      await pause(RETRY_MS);
    }
    this.#held = null;
    if (this.#hasEnded()) return;
    if (answer.ok) {
      this.#clockOffsetMs = answer.serverTime - (sentAt + Date.now()) / 2;
      // One who stood up keeps `you`, since stakes that were locked are still settled.
      this.#update({ status: "live", view: answer.view, you: answer.you ?? this.#state.you, error: null });
      for (const frame of held.frames) this.#receiveFrame(frame);
      for (const update of held.updates) this.#receiveUpdate(update);
      if (this.#state.role !== role) this.catchUp();
    } else if (isRetryable(answer.error.code)) this.catchUp();
    else this.#update({ status: "refused", error: answer.error });
  }

  #receiveFrame(frame: Frame): void {
    const { view } = this.#state;
    if (this.#held) this.#held.frames.push(frame);
    else if (view) {
      const next = applyFrame(view, frame);
      if (!next) this.catchUp();
      else if (next !== view) this.#update({ view: next }, frame.events);
    }
  }

  #receiveUpdate(update: YouUpdate): void {
    const { you: before, role } = this.#state;
    if (this.#held) this.#held.updates.push(update);
    else if (before) {
      const you = applyYouUpdate(before, update);
      const unseated = role === "player" && you.seat === null;
      this.#update({ you, ...(unseated && { role: "spectator" }) });
      if (unseated) this.catchUp();
    }
  }
}
