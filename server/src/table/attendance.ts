import { isDeepStrictEqual } from "node:util";
import type { Crowd, Seat, TableView } from "@baccarat/shared";
import type { Absence } from "../store/records.ts";
import type { TableState } from "../store/table-state.ts";
import type { Draft } from "./draft.ts";
import { hasStakesDown, stand } from "./seats.ts";
import { connections } from "./timing.ts";

/** One node's connections at one table. */
export interface Presence extends Omit<Crowd, "seated"> {
  guests: string[];
  /** Those among them who have no connection here that is looking. */
  dozing?: string[];
  /** Those among them who have a connection here that is looking, and gives shares. */
  sharing?: string[];
}

/** Nodes repeat their reports this often, which is how a new owner learns who is there. */
export const REPORT_EVERY_MS = 1_000;
const REPORT_LIFE_MS = 4 * REPORT_EVERY_MS;
/** A reload, or a report on its way from another node, is not an absence. */
const AWAY_AFTER_MS = 1.5 * REPORT_EVERY_MS;
const SEATS_LISTED = 40;

interface Report {
  presence: Presence;
  ids: Set<string>;
  dozing: Set<string>;
  sharing: Set<string>;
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

  /** As of the last review. Nobody waits for such a guest to be ready. */
  readonly isAway = (guest: string): boolean => this.#away.has(guest);

  readonly givesShares = (guest: string): boolean => {
    for (const { sharing } of this.#reports.values()) if (sharing.has(guest)) return true;
    return false;
  };

  /** When the next seat is freed if nobody comes. A seat with stakes down waits for its round. */
  nextExpiry(state: TableState): number {
    let earliest = Number.POSITIVE_INFINITY;
    for (const [guest, since] of this.#absentSince) {
      if (!hasStakesDown({ state }, guest)) earliest = Math.min(earliest, since + holdMsOf(state.view));
    }
    return earliest;
  }

  report(node: string, presence: Presence, now: number): void {
    const known = this.#reports.get(node);
    if (known && isDeepStrictEqual(known.presence, presence)) known.at = now;
    else {
      const { guests, dozing, sharing } = presence;
      this.#reports.set(node, {
        presence,
        ids: new Set(guests),
        dozing: new Set(dozing),
        sharing: new Set(sharing),
        at: now,
      });
      this.reviewAt = 0;
    }
  }

  /** Frees the seats of those absent too long, and publishes the seating and the crowd if they have changed. */
  review(draft: Draft, now: number): void {
    this.reviewAt = now < this.#completeAt ? this.#completeAt : Number.POSITIVE_INFINITY;
    for (const [node, { at }] of this.#reports) if (this.#hasCome(at + REPORT_LIFE_MS, now)) this.#reports.delete(node);

    const seating = this.#checkSeats(draft, now);
    if (!isDeepStrictEqual(seating, draft.view.seating)) draft.emit({ type: "seatingChanged", seating });

    const crowd: Crowd = { seated: draft.state.seats.size, players: 0, spectators: 0, dealers: 0 };
    for (const role of ["players", "spectators", "dealers"] as const) {
      for (const { presence } of this.#reports.values()) crowd[role] += presence[role];
      if (now < this.#completeAt) crowd[role] = Math.max(crowd[role], draft.view.crowd[role]);
    }
    if (!isDeepStrictEqual(crowd, draft.view.crowd)) draft.emit({ type: "crowdChanged", crowd });
  }

  #checkSeats(draft: Draft, now: number): Seat[] {
    const { seats } = draft.state;
    const reports = [...this.#reports.values()];
    this.#away = new Set();
    const holdMs = holdMsOf(draft.view);
    const seating: Seat[] = [];
    const show = (seat: Seat, isAway: boolean): void => {
      const isReady = draft.view.phase === "betting" && draft.state.slips.get(seat.id)?.ready;
      if (isAway) this.#away.add(seat.id);
      seating.push(
        isAway || isReady ? { ...seat, ...(isAway && { away: true }), ...(isReady && { ready: true }) } : seat,
      );
    };
    for (const [guest, seat] of seats) {
      if (reports.some(({ ids }) => ids.has(guest))) {
        this.#absentSince.delete(guest);
        show(seat, !reports.some(({ ids, dozing }) => ids.has(guest) && !dozing.has(guest)));
        continue;
      }
      const since = this.#absentSince.get(guest) ?? now;
      this.#absentSince.set(guest, since);
      if (this.#hasCome(since + holdMs, now)) {
        if (hasStakesDown(draft, guest)) this.#hasCome(now + REPORT_EVERY_MS, now);
        else stand(draft, guest);
      }
      if (seats.has(guest)) show(seat, this.#hasCome(since + AWAY_AFTER_MS, now));
    }
    for (const guest of this.#absentSince.keys()) if (!seats.has(guest)) this.#absentSince.delete(guest);
    return seating.sort((a, b) => a.seat - b.seat).slice(0, draft.view.seats ?? SEATS_LISTED);
  }

  /** Whether `time` has come. If not, books a review for then. */
  #hasCome(time: number, now: number): boolean {
    if (time > now) this.reviewAt = Math.min(this.reviewAt, time);
    return time <= now;
  }
}
