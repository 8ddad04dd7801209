import {
  type ActionName,
  type Answer,
  type AnswerTo,
  applyFrame,
  applyYouUpdate,
  type Card,
  type CommandName,
  type Edge,
  type Envelope,
  type ErrorBody,
  type Frame,
  faceDown,
  isBettingOpen,
  isRetryable,
  type Joined,
  type Payload,
  type Peel,
  type Position,
  type Reaction,
  Refusal,
  type Role,
  refuse,
  type Slip,
  type TableEvent,
  type TableView,
  type You,
  type YouUpdate,
  youInRound,
} from "@baccarat/shared";
import { atom } from "nanostores";
import type { Kept } from "./kept.ts";
import { Link, RETRY_MS, type Subscriber } from "./link.ts";
import { readMissedRound } from "./missed-round.ts";
import { PeelSender } from "./peel-sender.ts";
import { randomHex } from "./random.ts";
import { type Fairness, type JudgeChannel, NOTHING_CHECKED, RoundJudge } from "./round-judge.ts";
import { type GiverChannel, ShareGiver } from "./share-giver.ts";
import { ShareNotebook, type ShareNotes } from "./share-notes.ts";
import { sleepWithJitter } from "./sleep.ts";
import { type SentSlip, SlipKeeper } from "./slip-keeper.ts";

const QUIET_MS = 2_000;
/** Each this many spectators wait as long again before they ping, so that a crowd costs no more than these. */
const PINGING_SPECTATORS = 500;

export interface TableOptions {
  /** The server's address, such as `http://localhost:3000` or `https://club.example/baccarat`. */
  url: string;
  table: string;
  role: Role;
  /** Needed by a player. */
  token?: string | undefined;
  /** Needed by a dealer, and by a stranger who watches behind a shut door: the table's dealer key, or a host's. */
  key?: string | undefined;
  /** Where to keep what this device has revealed, if that is to outlast the connection. By default, in memory. */
  shareNotes?: Kept<ShareNotes> | undefined;
  /** False for a player who is never to be handed cards to squeeze. */
  holdsCards?: boolean | undefined;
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
  /** The id under which the player appears at this table, once they have entered its room. */
  guest?: string | undefined;
  error: ErrorBody | null;
  /** What this device has found of a virtual shoe's cards. A seated player's takes part in drawing them. */
  fairness: Fairness;
}

/** `events` are those of the frame that caused the change, and empty for any other change. */
export type TableListener = (state: TableState, events: readonly TableEvent[]) => void;

/** A place at one table. It keeps its view current, joins again after any gap, and repeats commands safely. */
export class TableConnection {
  /** @internal How a held card is bent. It is kept out of `state`, so that only that card renders again. */
  readonly $peel = atom<Peel | null>(null);
  /** @internal The latest. */
  readonly $reaction = atom<Reaction | null>(null);
  #state: TableState;
  readonly #options: TableOptions;
  readonly link: Link;
  readonly #subscriber: Subscriber;
  readonly #slips = new SlipKeeper();
  readonly #peels: PeelSender;
  readonly #giver: ShareGiver;
  readonly #judge: RoundJudge;
  readonly #listeners = new Set<TableListener>();
  /** What arrived while a join was in flight; null when none is. */
  #held: { frames: Frame[]; updates: YouUpdate[] } | null = null;
  #holdsCards: boolean;
  #clockOffsetMs = Date.now() - performance.now();

  /** Connections to different tables can share a `link`, which then brings the address and the token. */
  constructor(options: TableOptions, link: Link = new Link({ url: options.url, token: options.token })) {
    this.#options = options;
    this.#state = {
      status: "connecting",
      role: options.role,
      view: null,
      you: null,
      error: null,
      // An alarm stands even if the table never answers again.
      fairness: { ...NOTHING_CHECKED, failures: options.shareNotes?.get().failures ?? [] },
    };
    const notebook = new ShareNotebook(options.shareNotes);
    const channel = this.#shareChannel();
    this.#giver = new ShareGiver(channel, notebook);
    this.#judge = new RoundJudge(channel, notebook);
    this.link = link;
    this.#peels = new PeelSender(link);
    this.#holdsCards = options.holdsCards ?? true;
    this.#subscriber = {
      table: options.table,
      quietMs: () => {
        const { role, view } = this.#state;
        return QUIET_MS * Math.max(1, role === "spectator" && view ? view.crowd.spectators / PINGING_SPECTATORS : 1);
      },
      onConnect: () => this.catchUp(),
      onLost: (error) => this.#hasEnded() || this.#update(error ? { status: "refused", error } : { status: "offline" }),
      onFrame: (frame) => this.#receiveFrame(frame),
      onUpdate: (update) => this.#receiveUpdate(update),
      onPeel: (peel) => this.$peel.set(peel),
      onReaction: (reaction) => this.$reaction.set(reaction),
      onStatus: (available) =>
        this.#hasEnded() || (available ? this.catchUp() : this.#update({ status: "unavailable" })),
    };
    link.attach(this.#subscriber);
    this.catchUp();
  }

  get state(): TableState {
    return this.#state;
  }

  /** The server's time now, for counting down to a deadline on a device whose clock is wrong or is stepped. */
  serverNow(): number {
    return performance.now() + this.#clockOffsetMs;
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
    const slip = this.#slips.number(bets, round, this.#state.you);
    const { rev } = slip;
    const answer = await this.send("bet:set", { bets, rev });
    this.#slips.answered(slip, answer);
    const { you } = this.#state;
    // On Redis the answer can overtake the update, and a caller expects `you` to agree with it.
    if (answer.ok && you?.round === round && you.rev < rev) {
      const { balance, balanceVersion } = answer;
      this.#receiveUpdate({ ...you, bets, rev, balance, balanceVersion });
    }
    return answer;
  }

  /** @internal As `bet`, but sent only once, for a caller that may have changed its mind by the time the link is back. */
  async betOnce(bets: Slip, secret = false): Promise<AnswerTo<"bet:set">> {
    const { id: table, round } = this.#view();
    const slip = this.#slips.number(bets, round, this.#state.you);
    const answer = await this.link.ask("bet:set", {
      id: randomHex(9),
      table,
      round,
      bets,
      rev: slip.rev,
      ...(secret && { secret }),
    });
    this.#slips.answered(slip, answer);
    return answer;
  }

  /** @internal Slips sent in this round, oldest first, that the table may hold in place of `you.bets`. */
  slipsInDoubt(): readonly Readonly<SentSlip>[] {
    // Updates come in order, so every slip that was taken has been heard of before the result.
    return this.#state.view?.result ? [] : this.#slips.inDoubt(this.#state.you);
  }

  /** @internal Call before the table has answered, with an earlier page's `slipsInDoubt`. */
  inheritSlips(slips: readonly SentSlip[]): void {
    this.#slips.inherit(slips);
  }

  /** @internal */
  peel(position: Position, edge: Edge, amount: number): void {
    this.#peels.send({ table: this.#options.table, position, edge, amount });
  }

  /** @internal */
  setHoldsCards(holdsCards: boolean): void {
    if (holdsCards === this.#holdsCards) return;
    this.#holdsCards = holdsCards;
    this.catchUp();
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
  send<Name extends ActionName>(name: Name, fields: Omit<Payload<Name>, keyof Envelope>): Promise<AnswerTo<Name>> {
    const { id: table, round } = this.#view();
    return this.#askUntilAnswered(name, { ...fields, id: randomHex(9), table, round });
  }

  /** As the dealer, lists every seated player with their slip and what it was paid. */
  roster(): Promise<AnswerTo<"dealer:roster">> {
    return this.link.ask("dealer:roster", { table: this.#options.table });
  }

  /** Takes a seat after watching. A refusal, such as a full table, leaves the connection watching. */
  async sit(): Promise<Answer> {
    const answer = await this.#askUntilAnswered<Joined>("table:join", {
      table: this.#options.table,
      role: "player",
      shares: true,
      holdsCards: this.#holdsCards,
    });
    if (!answer.ok) return answer;
    this.#update({ role: "player", you: answer.you, guest: answer.guest });
    this.catchUp();
    return { ok: true };
  }

  /** Gives up the seat and goes on watching. */
  stand(): Promise<Answer> {
    return this.#stand({});
  }

  /** @internal As `stand`, but refused if by the time it arrives the player has bet again, here or elsewhere. */
  standUnlessNewer(): Promise<Answer> {
    const { round = 0, rev = 0 } = this.slipsInDoubt().at(-1) ?? this.#state.you ?? {};
    return this.#stand({ seen: { round, rev } });
  }

  async #stand(terms: Pick<Payload<"table:leave">, "seen">): Promise<Answer> {
    const answer = await this.#askUntilAnswered("table:leave", { table: this.#options.table, ...terms });
    if (answer.ok) this.#update({ role: "spectator" });
    this.catchUp();
    return answer;
  }

  /** Joins again. Call it when a device wakes, since a link that died in its sleep still looks open. */
  catchUp(): void {
    if (!this.#held && this.link.isConnected && !this.#hasEnded()) void this.#join();
  }

  /** Ends the connection. A seat is held for the table's `seatHoldMs`. */
  close(): void {
    this.#update({ status: "closed" });
    this.link.detach(this.#subscriber);
  }

  #shareChannel(): GiverChannel & JudgeChannel {
    return {
      table: this.#options.table,
      commit: (commitment) => this.send("share:commit", { commitment }),
      reveal: (share) => this.send("share:reveal", { share }),
      offer: () => this.send("share:offer", {}),
      readRound: (round) => readMissedRound(this.#options, round),
      slipsInDoubt: () => this.slipsInDoubt(),
      onNews: () => this.#update({}),
    };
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
    const { view, you, guest } = state;
    const peel = this.$peel.get();
    if (peel && !(state.status === "live" && view && faceDown(view).includes(peel.position))) this.$peel.set(null);
    const canBet = state.status === "live" && state.role === "player";
    if (canBet && view && you && guest) this.#giver.follow(view, you, guest);
    if (view) state.fairness = this.#judge.follow(view, you, canBet);
    for (const listener of [...this.#listeners]) listener(state, events);
  }

  async #askUntilAnswered<Fields>(name: CommandName, payload: object): Promise<Answer<Fields>> {
    for (;;) {
      const isLive = await this.until().catch(() => null);
      if (!isLive) return this.#state.error ? { ok: false, error: this.#state.error } : refuse("unavailable");
      const answer = (await this.link.ask(name, payload as Payload<CommandName>)) as Answer<Fields>;
      // Repeating a chat line past its limit would post it long after it was typed.
      const isFirm = answer.ok || !isRetryable(answer.error.code);
      if (isFirm || (name === "chat:send" && answer.error.code === "rate-limited")) return answer;
      await sleepWithJitter(RETRY_MS);
    }
  }

  async #join(): Promise<void> {
    const held: { frames: Frame[]; updates: YouUpdate[] } = { frames: [], updates: [] };
    this.#held = held;
    const { table, key } = this.#options;
    const { role } = this.#state;
    const holdsCards = this.#holdsCards;
    const sentAt = performance.now();
    const answer = await this.link.ask("table:join", { table, role, shares: true, holdsCards, ...(key && { key }) });
    if (!answer.ok && isRetryable(answer.error.code)) {
      if (this.link.isConnected && !this.#hasEnded()) this.#update({ status: "unavailable", error: answer.error });
      await sleepWithJitter(RETRY_MS);
    }
    this.#held = null;
    if (this.#hasEnded()) return;
    if (answer.ok) {
      this.#clockOffsetMs = answer.serverTime - (sentAt + performance.now()) / 2;
      this.#slips.joined(answer.view);
      this.#update({
        status: "live",
        view: answer.view,
        you: answer.you ?? this.#youOnceStood(),
        guest: answer.guest,
        error: null,
      });
      for (const frame of held.frames) this.#receiveFrame(frame);
      for (const update of held.updates) this.#receiveUpdate(update);
      if (this.#state.role !== role || this.#holdsCards !== holdsCards) this.catchUp();
    } else if (isRetryable(answer.error.code)) this.catchUp();
    else this.#update({ status: "refused", error: answer.error });
  }

  /** One who stood up keeps `you`, since stakes that were locked are still settled. */
  #youOnceStood(): You | null {
    const { you, view } = this.#state;
    return you && view && isBettingOpen(view) ? { ...you, bets: {} } : you;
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
