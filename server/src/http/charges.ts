import { type ContestTerms, checkPace, invalid, Refusal, type TableSpec } from "@baccarat/shared";
import type { Route } from "@baccarat/shared/contract";
import type { Request, RequestHandler, Response } from "express";
import { tooMany } from "../costs/allowance.ts";
import { BYTES_KEPT_FOR_PLAY, type Costs } from "../costs/costs.ts";
import { BYTES, GAP_MS, priceOfHeats, priceOfNote } from "../costs/prices.ts";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import type { Services } from "../services.ts";
import { everyGuestId } from "../store/repositories/guests.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { readView } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { bearerOf } from "./access.ts";

// Every request is paced, and pays for what it may store, so a new route is covered without being named here.

/** Long reads take turns with each other, so each one more slows everybody's. */
const DOWNLOADS_AT_ONCE = 16;

/** No wait would bring an address enough for a dearer tournament. */
const MOST_FOR_HEATS = 300e6;

type Cost = NonNullable<Route["cost"]> | "write" | "download";

const GAPS_MS: Record<Cost, number> = { ...GAP_MS, download: GAP_MS.read, stop: GAP_MS.write };

export function costOf(method: string, { cost, answer }: Route): Cost {
  if (answer === "text/csv") return "download";
  return cost ?? (method === "GET" ? "read" : "write");
}

/** As it was read, since one that is chunked or compressed does not say how large it is. */
function bodyBytes({ body = "" }: Request): number {
  return Buffer.byteLength(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
}

/** Waits for the request's turn, before its body is read. Null for the admin, and for all where limits are lifted. */
export async function pace(services: Services, request: Request, cost: Cost): Promise<Payer | null> {
  const { store, keys, limits, addressOf } = services;
  const address = addressOf(request);
  if (!limits.costs || limits.costs.isFree(bearerOf(request), address, keys)) return null;
  await limits.costs.requests.enter(address, GAPS_MS[cost]);
  return new Payer(store, limits.costs, address);
}

/** For what is not a route of the contract. */
export function paceReads(services: Services): RequestHandler {
  return async (request, response, next) => {
    await pace(services, request, "read");
    if (!response.destroyed) next();
  };
}

/** The address that a request is charged to. */
export class Payer {
  constructor(
    private readonly store: Store,
    private readonly costs: Costs,
    private readonly address: string,
  ) {}

  /** Comes after the body is read. */
  async payForRequest(request: Request, response: Response, cost: Cost): Promise<void> {
    const { costs, address } = this;
    const size = bodyBytes(request);
    if (size > MAX_MESSAGE_BYTES) await costs.requests.enter(address, (size / 1e6) * GAP_MS.megabyte);
    if (response.destroyed) return;
    if (cost === "download" || request.query.find || request.query.wait) {
      if (costs.downloads.of(address) >= DOWNLOADS_AT_ONCE) throw new Refusal(tooMany("downloads", 1));
      costs.downloads.add(address, response);
    }
    if (cost === "read" || cost === "download") return;
    // What stops play can store only once, and whoever has run out must still be able to stop.
    if (cost !== "stop") costs.bytes.check(address, BYTES_KEPT_FOR_PLAY);
    const bytes = (cost === "table" ? BYTES.table : BYTES.request) + BYTES.body * size;
    costs.bytes.charge(address, bytes);
    // A refusal stores nothing, so nobody can spend a venue's share on requests that they may not make.
    response.once("finish", () => {
      if (response.statusCode >= 400 && response.statusCode < 500) costs.bytes.charge(address, -bytes);
    });
  }

  /** For an answer that may be long, and takes time to compress and send. */
  async waitToSend(bytes: number): Promise<void> {
    await this.costs.requests.enter(this.address, (bytes / 1e6) * GAP_MS.megabyteSent);
  }

  /** For one commit that rewrites `guests` guests, and stores `bytesEach` more for each. */
  payForGuests(guests: number, bytesEach: number): void {
    this.costs.wholeRooms.check(this.address);
    this.costs.wholeRooms.charge(this.address, guests);
    this.costs.bytes.charge(this.address, guests * bytesEach);
  }

  async payForReprint(room: string): Promise<void> {
    this.payForGuests(await this.#countGuests(room), 0);
  }

  /** Its end is paid for with its start, so that nothing stands in the way of ending it. So are a tournament's rounds, which are played with nobody there. */
  async payForContest(room: string, terms: ContestTerms): Promise<void> {
    await this.costs.contests.check(this.address);
    const guests = await this.#countGuests(room);
    const heats = priceOfHeats(guests, terms);
    if (heats > MOST_FOR_HEATS) {
      const problem = "rounds: a tournament of so many heats needs fewer rounds, or more seats in a heat";
      throw new Refusal(invalid({ field: "rounds", rule: "form", problem }));
    }
    // Unlike any other price, it can be most of a share, and would leave its own guests unable to bet.
    if (heats > 0) this.costs.bytes.check(this.address, BYTES_KEPT_FOR_PLAY + heats);
    this.payForGuests(2 * guests, BYTES.contestant / 2);
    this.costs.bytes.charge(this.address, heats);
    await this.costs.contests.spend(this.address);
  }

  /** Its reason goes into the history of each who bet on the round. */
  async payForVoid(table: string, reason: string): Promise<void> {
    const view = await readView(this.store, table);
    if (view) this.costs.bytes.charge(this.address, BYTES.round + priceOfNote(view, reason));
  }

  /** The room is counted only for one who can pay, since the counting is work too. */
  async #countGuests(room: string): Promise<number> {
    let guests = 0;
    this.costs.wholeRooms.check(this.address);
    for await (const ids of everyGuestId(this.store, room)) {
      this.costs.wholeRooms.check(this.address);
      guests += ids.length;
    }
    return guests;
  }
}

/** Throws if these times are too short for the room, whoever asks for them. */
export async function checkRoomsPace(services: Services, room: string, spec: Partial<TableSpec>): Promise<void> {
  const refused = services.limits.costs && checkPace(spec);
  if (refused && (await readRoom(services.store, room))?.maker) throw new Refusal(refused);
}
