import { isDeepStrictEqual } from "node:util";
import { type Crowd, isHeatOn, type Person, type Seat, seatsAt, type TableView } from "@baccarat/shared";
import type { Absence } from "../store/records.ts";
import type { TableState } from "../store/table-state.ts";
import type { Draft } from "./draft.ts";
import { keepsSeat, stand } from "./seats.ts";
import { connections } from "./timing.ts";

/** One node's connections at one table. */
export interface Presence extends Omit<Crowd, "seated"> {
  guests: string[];
  /** Those among them who have no connection here that is looking. */
  notLooking?: string[];
  /** Those among them who have a connection here that is looking, and gives shares. */
  sharing?: string[];
  /** Those among them whose connections here that are looking all decline to hold cards. */
  declining?: string[];
}

/** A guest who bets with no socket. */
export interface Call {
  person: Person;
  /** The hold that their address has been charged for, which the host cannot lengthen afterwards. */
  holdMs: number;
  /** Otherwise Ready would wait for a word that never comes. */
  saysReady: boolean;
}

/** Nodes repeat their reports this often, which is how a new owner learns who is there. */
export const REPORT_EVERY_MS = 1_000;
const REPORT_LIFE_MS = 4 * REPORT_EVERY_MS;
/** A reload, or a report on its way from another node, is not an absence. */
const AWAY_AFTER_MS = 1.5 * REPORT_EVERY_MS;
/** Long enough for a phone to reload in mid-squeeze, and well short of the holder's clock. */
const LETS_GO_AFTER_MS = 4_000;
const SEATS_LISTED = 40;

interface Report {
  presence: Presence;
  ids: Set<string>;
  notLooking: Set<string>;
  sharing: Set<string>;
  declining: Set<string>;
  at: number;
}

function holdMsOf({ timing }: TableView): number {
  return Math.max(AWAY_AFTER_MS, timing.seatHoldMs);
}

/** Who is connected to a table, across nodes. Absences are stored only while it sleeps, so a crash resets them. */
export class Attendance {
  /** When, in elapsed time as all its times are, the passing of time alone will next change something. */
  reviewAt = 0;
  readonly #reports = new Map<string, Report>();
  #away = new Set<string>();
  /** The last round in which each seated guest came or bet. To a new owner, they have all just come. */
  readonly #activeIn = new Map<string, number>();
  /** Since when each guest who holds a hand has been unable to turn it. */
  #unableSince = new Map<string, number>();
  /** The last call of each guest whom that still counts as here. */
  readonly #calls = new Map<string, Call & { at: number }>();
  #letGo = new Set<string>();
  readonly #absentSince: Map<string, number>;
  readonly #completeAt: number;

  /** A table that had people at it waits for every node's report before it believes that any have gone. */
  constructor(crowd: Crowd, now: number, absentSince: Absence[] = []) {
    this.#absentSince = new Map(absentSince);
    this.#completeAt = connections(crowd) > 0 ? now + AWAY_AFTER_MS : 0;
  }

  get absentSince(): ReadonlyMap<string, number> {
    return this.#absentSince;
  }

  /** As of the last review. */
  readonly isAway = (guest: string): boolean => this.#away.has(guest);

  readonly isAwaited = (guest: string, round: number): boolean => !this.#away.has(guest) && !this.#isIdle(guest, round);

  readonly mayHold = (guest: string): boolean =>
    [...this.#reports.values()].some(
      ({ ids, notLooking, declining }) => ids.has(guest) && !notLooking.has(guest) && !declining.has(guest),
    );

  readonly hasLetGo = (guest: string): boolean => this.#letGo.has(guest) && !this.mayHold(guest);

  readonly givesShares = (guest: string): boolean => {
    for (const { sharing } of this.#reports.values()) if (sharing.has(guest)) return true;
    return false;
  };

  /** When the next seat is freed if nobody comes. A seat with stakes down waits for its round. */
  nextExpiry(state: TableState): number {
    let earliest = Number.POSITIVE_INFINITY;
    for (const [guest, since] of this.#absentSince) {
      if (!keepsSeat({ state }, guest)) earliest = Math.min(earliest, since + holdMsOf(state.view));
    }
    return earliest;
  }

  /** Even a bet that comes too late counts, so that its sender is waited for in the next round. */
  noteBet(guest: string, round: number): void {
    // The seating shows who is idle.
    if (this.#isIdle(guest, round)) this.reviewAt = 0;
    if (this.#activeIn.has(guest)) this.#activeIn.set(guest, round);
  }

  noteCall(call: Call, at: number): void {
    if (this.#calls.get(call.person.id)?.saysReady !== call.saysReady) this.reviewAt = 0;
    this.#calls.set(call.person.id, { ...call, at });
  }

  report(node: string, presence: Presence, now: number): void {
    const known = this.#reports.get(node);
    if (known && isDeepStrictEqual(known.presence, presence)) known.at = now;
    else {
      const { guests, notLooking, sharing, declining } = presence;
      this.#reports.set(node, {
        presence,
        ids: new Set(guests),
        notLooking: new Set(notLooking),
        sharing: new Set(sharing),
        declining: new Set(declining),
        at: now,
      });
      this.reviewAt = 0;
    }
  }

  /** Frees the seats of those absent too long, and publishes the seating and the crowd if they have changed. */
  review(draft: Draft, now: number): void {
    this.reviewAt = now < this.#completeAt ? this.#completeAt : Number.POSITIVE_INFINITY;
    for (const [node, { at }] of this.#reports) if (this.#hasCome(at + REPORT_LIFE_MS, now)) this.#reports.delete(node);

    this.#checkCallers(draft, now);
    const seating = this.#checkSeats(draft, now);
    if (!isDeepStrictEqual(seating, draft.view.seating)) draft.emit({ type: "seatingChanged", seating });

    this.#checkHolders(draft, now);

    const players = [...this.#calls.keys()].filter((guest) => !this.#isConnected(guest)).length;
    const crowd: Crowd = { seated: draft.state.seats.size, players, spectators: 0, dealers: 0 };
    for (const role of ["players", "spectators", "dealers"] as const) {
      for (const { presence } of this.#reports.values()) crowd[role] += presence[role];
      if (now < this.#completeAt) crowd[role] = Math.max(crowd[role], draft.view.crowd[role]);
    }
    if (!isDeepStrictEqual(crowd, draft.view.crowd)) draft.emit({ type: "crowdChanged", crowd });
  }

  #checkSeats(draft: Draft, now: number): Seat[] {
    const { seats } = draft.state;
    const reports = [...this.#reports.values()];
    const { round, phase, dealWhenReady } = draft.view;
    const wereAway = this.#away;
    this.#away = new Set();
    const holdMs = holdMsOf(draft.view);
    const seating: Seat[] = [];
    const show = (seat: Seat, isAway: boolean): void => {
      if (isAway) this.#away.add(seat.id);
      else if (wereAway.has(seat.id) || !this.#activeIn.has(seat.id)) this.#activeIn.set(seat.id, round);
      const ready = phase === "betting" && draft.state.slips.get(seat.id)?.ready;
      const idle = dealWhenReady && !isHeatOn(draft.view.heat) && this.#isIdle(seat.id, round);
      seating.push(
        isAway || ready || idle
          ? { ...seat, ...(isAway && { away: isAway }), ...(ready && { ready }), ...(idle && { idle }) }
          : seat,
      );
    };
    for (const [guest, seat] of seats) {
      if (reports.some(({ ids }) => ids.has(guest))) {
        this.#absentSince.delete(guest);
        show(seat, !reports.some(({ ids, notLooking }) => ids.has(guest) && !notLooking.has(guest)));
        continue;
      }
      if (this.#calls.has(guest)) {
        this.#absentSince.delete(guest);
        show(seat, false);
        continue;
      }
      const since = this.#absentSince.get(guest) ?? now;
      this.#absentSince.set(guest, since);
      if (this.#hasCome(since + holdMs, now)) {
        if (keepsSeat(draft, guest)) this.#hasCome(now + REPORT_EVERY_MS, now);
        else stand(draft, guest);
      }
      if (seats.has(guest)) show(seat, this.#hasCome(since + AWAY_AFTER_MS, now));
    }
    for (const guest of this.#absentSince.keys()) if (!seats.has(guest)) this.#absentSince.delete(guest);
    for (const guest of this.#activeIn.keys()) if (!seats.has(guest)) this.#activeIn.delete(guest);
    return seating.sort((a, b) => a.seat - b.seat).slice(0, seatsAt(draft.view) ?? SEATS_LISTED);
  }

  /** A caller has been absent since their last call, once that is as long ago as a seat is held. */
  #checkCallers({ state, view }: Draft, now: number): void {
    for (const [guest, { at, holdMs }] of this.#calls) {
      const until = at + Math.min(holdMsOf(view), Math.max(AWAY_AFTER_MS, holdMs));
      if (state.seats.has(guest) && !this.#hasCome(until, now)) continue;
      this.#calls.delete(guest);
      this.#absentSince.set(guest, at);
    }
  }

  #isConnected(guest: string): boolean {
    for (const { ids } of this.#reports.values()) if (ids.has(guest)) return true;
    return false;
  }

  #isIdle(guest: string, round: number): boolean {
    if (this.#calls.get(guest)?.saysReady === false && !this.#isConnected(guest)) return true;
    return (this.#activeIn.get(guest) ?? round) < round - 1;
  }

  #checkHolders({ view }: Draft, now: number): void {
    const unable = (view.squeeze?.people ?? []).map(({ id }) => id).filter((guest) => !this.mayHold(guest));
    this.#unableSince = new Map(unable.map((guest) => [guest, this.#unableSince.get(guest) ?? now]));
    this.#letGo = new Set();
    for (const [guest, since] of this.#unableSince) {
      const hasDeclined = [...this.#reports.values()].some(({ declining }) => declining.has(guest));
      if (hasDeclined || this.#hasCome(since + LETS_GO_AFTER_MS, now)) this.#letGo.add(guest);
    }
  }

  /** Whether `time` has come. If not, books a review for then. */
  #hasCome(time: number, now: number): boolean {
    if (time > now) this.reviewAt = Math.min(this.reviewAt, time);
    return time <= now;
  }
}
