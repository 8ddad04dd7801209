import {
  type Answer,
  ATTEND_EVERY_MS,
  applyFrame,
  type Frame,
  publicFrame,
  publicView,
  type Role,
  refuse,
  roomOf,
  type TableView,
  waitsForPlayers,
} from "@baccarat/shared";
import type { Watcher } from "../access/watchers.ts";
import { elapsedMs } from "../clock.ts";
import { once } from "../once.ts";
import { requireOpenView } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import { type Signal, tableChannel } from "../store/repositories/channels.ts";
import { readDealerKeyHash, readLatestFrame } from "../store/repositories/tables.ts";
import { type Presence, REPORT_EVERY_MS } from "../table/attendance.ts";
import type { Staff } from "../table/requests.ts";
import type { Retries } from "./retries.ts";
import { SpectatorCheck } from "./spectators.ts";
import { type Packet, packetOf, type Wire } from "./wire.ts";

const REPORT_GAP_MS = 100;
/** Longer than a takeover takes. */
const UNANSWERED_FOR_MS = 5_000;
const FRAMES_KEPT_FOR_JOINS = 256;
/** Less than this may only be waiting for the next poll, or for an answer to share a write with. */
const BEHIND_FROM_BYTES = 8 * 1024;

const ATTENTION_MS = 2.5 * ATTEND_EVERY_MS;

export type Member =
  | { role: "spectator"; watcher: Watcher }
  /** A socket that never says whether it is looking always is. */
  | { role: "player"; guest: string; givesShares: boolean; holdsCards: boolean; looksUntil?: number }
  /** A room's host key can be replaced, and its maker signed out. */
  | { role: "dealer"; staff: Staff; watcher: Watcher; isStillHost?: () => Promise<boolean> };

/** This node's clients at one table. It exists, and hears that table's frames, only while it has any. */
export class Audience {
  readonly members = new Map<Wire, Member>();
  readonly #spectatorCheck: SpectatorCheck;
  readonly #subscribe = once(() =>
    this.services.store.messages.subscribe(tableChannel(this.table), (json) => this.#onMessage(json)),
  );
  #isAvailable = true;
  #joinsInFlight = 0;
  #recent: Frame[] = [];
  /** As of the last frame passed on. Null until it is read, and whenever a frame may have been missed. */
  #view: TableView | null = null;
  #reading: Promise<TableView> | null = null;
  #presence: Presence | null = null;
  /** When the next of those who were looking will have been silent for too long. */
  #recountAt = Number.POSITIVE_INFINITY;
  #reportedAt = Number.NEGATIVE_INFINITY;
  /** Since when the table has answered no report. */
  #unansweredSince: number | null = null;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly table: string,
    private readonly services: Services & { retries: Retries },
    private readonly onEmpty: () => void,
  ) {
    this.#spectatorCheck = new SpectatorCheck(table, services, (wire) => this.remove(wire));
  }

  /**
   * Subscribes, lets `read` fetch the view, and brings that up to the last frame passed on, so that the new member's
   * next frame follows it exactly.
   */
  async admit<Read extends { view: TableView; member: Member }>(
    wire: Wire,
    read: () => Promise<Read>,
  ): Promise<Read | null> {
    this.#joinsInFlight++;
    try {
      await this.#subscribe();
      const { changes } = this.#spectatorCheck;
      const found = await read();
      // The door may have shut since it was read.
      if (found.member.role === "spectator" && changes !== this.#spectatorCheck.changes) return null;
      const view = this.#caughtUp(found.view);
      if (!view || !wire.socket.connected) return null;
      // A page that wakes both attends and joins again, and the join must not make it look for ever.
      const known = waitsForPlayers(view) && this.members.get(wire);
      const staysSeated = known && known.role === "player" && found.member.role === "player";
      this.#setMember(wire, staysSeated ? { ...known, ...found.member } : found.member);
      return { ...found, view: publicView(view) };
    } finally {
      if (--this.#joinsInFlight === 0) this.#recent = [];
      this.#closeIfEmpty();
    }
  }

  /** For a spectator, from within `admit`. A crowd costs the store one read. */
  async currentView(): Promise<TableView> {
    if (this.#view && !this.#view.closed) return this.#view;
    if (this.#reading) return this.#reading;
    const reading = requireOpenView(this.services.store, this.table);
    this.#reading = reading;
    try {
      const view = await reading;
      if (this.#reading === reading) this.#view = this.#caughtUp(view);
      return view;
    } finally {
      if (this.#reading === reading) this.#reading = null;
    }
  }

  #caughtUp(view: TableView): TableView | null {
    return this.#recent.reduce<TableView | null>((each, frame) => each && applyFrame(each, frame), view);
  }

  remove(wire: Wire): void {
    if (this.members.has(wire)) this.#setMember(wire, null);
    this.#closeIfEmpty();
  }

  attend(wire: Wire, isLooking: boolean): void {
    const member = this.members.get(wire);
    if (member?.role !== "player") return;
    const attending = { ...member, looksUntil: isLooking ? elapsedMs() + ATTENTION_MS : 0 };
    if (isLooking && elapsedMs() < (member.looksUntil ?? 0)) this.members.set(wire, attending);
    else this.#setMember(wire, attending);
  }

  /** For when somebody may have lost the right to watch. No frame reaches a spectator until that is known. */
  recheckSpectators(): void {
    const spectators = [...this.members].flatMap(([wire, member]): [Wire, Watcher][] =>
      member.role === "spectator" ? [[wire, member.watcher]] : [],
    );
    this.#spectatorCheck.suspend(spectators);
    this.services.retries.run(() => this.#spectatorCheck.run(), this.#spectatorCheck);
  }

  tellAvailability(available: boolean): void {
    this.#isAvailable = available;
    this.#unansweredSince = null;
    this.#view = null;
    this.#reading = null;
    if (available) this.services.retries.run(() => this.#resume(), this);
    else this.#broadcastStatus(false);
  }

  /** After an outage the latest frame goes out again, so that a client that missed it, or more, finds out. */
  async #resume(): Promise<void> {
    if (!this.#isAvailable) return;
    this.recheckSpectators();
    const frame = await readLatestFrame(this.services.store, this.table);
    if (frame) this.#broadcastFrame(JSON.parse(frame) as Frame, frame);
    await this.#signOutOldKeys();
    // The store may have gone again meanwhile.
    if (this.#isAvailable) this.#broadcastStatus(true);
  }

  #broadcastStatus(available: boolean): void {
    this.#broadcast(packetOf("table:status", JSON.stringify({ table: this.table, available })));
  }

  #onMessage(json: string): void {
    const message = JSON.parse(json) as Frame | Signal;
    if (Array.isArray(message)) this.#onSignal(message);
    else this.#onFrame(message, json);
  }

  #onSignal([event, payload]: Signal): void {
    // It would come too late to a client that is behind, and delay its frames.
    const keepingUp = [...this.members.keys()].filter(({ backlog }) => backlog < BEHIND_FROM_BYTES);
    this.#spectatorCheck.send(keepingUp, packetOf(event, JSON.stringify(payload)));
  }

  #onFrame(frame: Frame, json: string): void {
    if (this.#joinsInFlight > 0) this.#recent = [...this.#recent.slice(-FRAMES_KEPT_FOR_JOINS), frame];
    this.#view &&= applyFrame(this.#view, frame);
    const has = (type: string): boolean => frame.events.some((event) => event.type === type);
    // Each bettor's own payout follows this frame at once.
    if (has("roundSettled")) for (const [wire, { role }] of this.members) if (role === "player") wire.gather();
    this.#broadcastFrame(frame, json);
    // If the store is away, the table refuses the old key meanwhile.
    if (has("dealerKeyReplaced")) this.services.retries.run(() => this.#signOutOldKeys());
  }

  #broadcastFrame(frame: Frame, json: string): void {
    const withheld = publicFrame(frame);
    this.#broadcast(packetOf("table:events", withheld === frame ? json : JSON.stringify(withheld)));
  }

  #broadcast(packet: Packet): void {
    this.#spectatorCheck.send(this.members.keys(), packet);
  }

  async #signOutOldKeys(): Promise<void> {
    const keyHash = await readDealerKeyHash(this.services.store, this.table);
    for (const [wire, member] of this.members) {
      if (member.role !== "dealer") continue;
      const isValid =
        typeof member.staff === "string" ? ((await member.isStillHost?.()) ?? true) : member.staff.keyHash === keyHash;
      if (isValid || this.members.get(wire) !== member) continue;
      this.#setMember(wire, { role: "spectator", watcher: member.watcher });
      wire.socket.emit("you:signedOut", { table: this.table, error: refuse("bad-key").error });
    }
    this.recheckSpectators();
  }

  #setMember(wire: Wire, member: Member | null): void {
    this.#spectatorCheck.forget(wire);
    if (member) this.members.set(wire, member);
    else this.members.delete(wire);
    const isReportDue = this.#presence === null && this.#timer !== undefined;
    this.#presence = null;
    if (!isReportDue) this.#reportIn(this.#reportedAt + REPORT_GAP_MS - elapsedMs());
  }

  #reportIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#report(), Math.max(0, ms));
  }

  #report(): void {
    if (!this.#presence || elapsedMs() >= this.#recountAt) this.#presence = this.#count();
    this.#reportedAt = elapsedMs();
    this.#timer = undefined;
    void this.services.node
      .ask(this.table, { name: "presence", presence: this.#presence })
      .then((answer) => this.#noteAnswer(answer));
    if (this.members.size > 0) this.#reportIn(REPORT_EVERY_MS);
    else this.#closeIfEmpty();
  }

  /** A room can be out of reach while its shard is not, as when the move of its slot is stuck. */
  #noteAnswer(answer: Answer): void {
    const isAnswered = answer.ok || answer.error.code !== "unavailable";
    this.#unansweredSince = isAnswered ? null : (this.#unansweredSince ?? elapsedMs());
    if (!this.services.node.isAvailable(roomOf(this.table))) this.#unansweredSince = null;
    else if (isAnswered && !this.#isAvailable) this.tellAvailability(true);
    else if (this.#isAvailable && elapsedMs() > (this.#unansweredSince ?? Number.POSITIVE_INFINITY) + UNANSWERED_FOR_MS)
      this.tellAvailability(false);
  }

  #count(): Presence {
    const counts: Record<Role, number> = { player: 0, spectator: 0, dealer: 0 };
    const guests: string[] = [];
    const looking = new Set<string>();
    const sharing: string[] = [];
    const willing = new Set<string>();
    const now = elapsedMs();
    this.#recountAt = Number.POSITIVE_INFINITY;
    for (const member of this.members.values()) {
      counts[member.role]++;
      if (member.role !== "player") continue;
      const { guest, looksUntil = Number.POSITIVE_INFINITY } = member;
      guests.push(guest);
      if (looksUntil <= now) continue;
      looking.add(guest);
      if (member.givesShares) sharing.push(guest);
      if (member.holdsCards) willing.add(guest);
      this.#recountAt = Math.min(this.#recountAt, looksUntil);
    }
    const notLooking = guests.filter((guest) => !looking.has(guest));
    const declining = [...looking].filter((guest) => !willing.has(guest));
    const { player: players, spectator: spectators, dealer: dealers } = counts;
    return { players, spectators, dealers, guests, notLooking, sharing, declining };
  }

  /** Only after the report that says so, which must not overtake one from a newer audience. */
  #closeIfEmpty(): void {
    if (this.members.size > 0 || this.#joinsInFlight > 0 || this.#timer !== undefined) return;
    this.services.store.messages.unsubscribe(tableChannel(this.table));
    this.onEmpty();
  }
}
