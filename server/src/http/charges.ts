import { checkPace, Refusal, type TableSpec } from "@baccarat/shared";
import type { Route } from "@baccarat/shared/contract";
import type { Request, RequestHandler, Response } from "express";
import { BYTES_KEPT_FOR_PLAY, type Costs } from "../costs/costs.ts";
import { BYTES, GAP_MS, priceOfNote } from "../costs/prices.ts";
import { MAX_MESSAGE_BYTES, tooMany } from "../limits.ts";
import type { Services } from "../services.ts";
import { everyGuestId } from "../store/repositories/guests.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { readView } from "../store/repositories/tables.ts";
import { bearerOf } from "./access.ts";

// Every request is paced, and pays for what it may store, so a new route is covered without being named here.

/** Long reads take turns with each other, so each one more slows everybody's. */
const DOWNLOADS_AT_ONCE = 16;

type Cost = NonNullable<Route["cost"]> | "write";

const GAPS_MS: Record<Cost, number> = { ...GAP_MS, download: GAP_MS.read, stop: GAP_MS.write };

interface Payer {
  costs: Costs;
  address: string;
}

/** Holds no request of the admin's, and none at all where limits are lifted. */
const payers = new WeakMap<Request, Payer>();

/** As it was read, since one that is chunked or compressed does not say how large it is. */
function bodyBytes({ body = "" }: Request): number {
  return Buffer.byteLength(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
}

/** Comes before the body is read. A request whose sender has hung up while it waited is not begun. */
export function paceRequests({ limits: { costs }, keys, addressOf }: Services, cost: Cost): RequestHandler {
  return async (request, response, next) => {
    const address = addressOf(request);
    if (costs && !costs.isFree(bearerOf(request), address, keys)) {
      payers.set(request, { costs, address });
      await costs.requests.enter(address, GAPS_MS[cost]);
    }
    if (!response.destroyed) next();
  };
}

/** Comes after the body is read. */
export function chargeRequests(): (cost: Cost) => RequestHandler {
  const downloads = new Map<string, number>();
  const countDownload = (address: string, response: Response): void => {
    const add = (change: number): void => {
      const count = (downloads.get(address) ?? 0) + change;
      if (count === 0) downloads.delete(address);
      else downloads.set(address, count);
    };
    if ((downloads.get(address) ?? 0) >= DOWNLOADS_AT_ONCE) throw new Refusal(tooMany("downloads", 1));
    add(1);
    response.once("close", () => add(-1));
  };
  return (cost) => async (request, response, next) => {
    const payer = payers.get(request);
    const size = payer ? bodyBytes(request) : 0;
    if (size > MAX_MESSAGE_BYTES) await payer?.costs.requests.enter(payer.address, (size / 1e6) * GAP_MS.megabyte);
    if (response.destroyed) return;
    if (payer && (cost === "download" || request.query.find)) countDownload(payer.address, response);
    if (payer && cost !== "read" && cost !== "download") {
      const { costs, address } = payer;
      // What stops play can store only once, and whoever has run out must still be able to stop.
      if (cost !== "stop") costs.bytes.check(address, BYTES_KEPT_FOR_PLAY);
      const bytes = (cost === "table" ? BYTES.table : BYTES.request) + BYTES.body * size;
      costs.bytes.charge(address, bytes);
      // A refusal stores nothing, so nobody can spend a venue's share on requests that they may not make.
      response.once("finish", () => {
        if (response.statusCode >= 400 && response.statusCode < 500) costs.bytes.charge(address, -bytes);
      });
    }
    next();
  };
}

/** For one commit that rewrites `guests` guests, and stores `bytesEach` more for each. */
export function chargeForGuests(request: Request, guests: number, bytesEach: number): void {
  const payer = payers.get(request);
  if (!payer) return;
  const { costs, address } = payer;
  costs.wholeRooms.check(address);
  costs.wholeRooms.charge(address, guests);
  costs.bytes.charge(address, guests * bytesEach);
}

/** The room is counted only for one who can pay, since the counting is work too. */
async function countGuests({ store }: Services, { costs, address }: Payer, room: string): Promise<number> {
  let guests = 0;
  costs.wholeRooms.check(address);
  for await (const ids of everyGuestId(store, room)) {
    costs.wholeRooms.check(address);
    guests += ids.length;
  }
  return guests;
}

export async function chargeForReprint(services: Services, request: Request, room: string): Promise<void> {
  const payer = payers.get(request);
  if (payer) chargeForGuests(request, await countGuests(services, payer, room), 0);
}

/** Its end is paid for with its start, so that nothing stands in the way of ending it. */
export async function chargeForContest(services: Services, request: Request, room: string): Promise<void> {
  const payer = payers.get(request);
  if (!payer) return;
  await payer.costs.contests.check(payer.address);
  chargeForGuests(request, 2 * (await countGuests(services, payer, room)), BYTES.contestant / 2);
  await payer.costs.contests.spend(payer.address);
}

/** For a void, whose reason goes into the history of each who bet on the round. */
export async function chargeForVoid(
  { store }: Services,
  request: Request,
  table: string,
  reason: string,
): Promise<void> {
  const payer = payers.get(request);
  const view = payer && (await readView(store, table));
  if (view) payer.costs.bytes.charge(payer.address, BYTES.round + priceOfNote(view, reason));
}

/** Throws if these times are too short for the room, whoever asks for them. */
export async function checkRoomsPace(
  { store, limits }: Services,
  room: string,
  spec: Partial<TableSpec>,
): Promise<void> {
  const refused = limits.costs && checkPace(spec);
  if (refused && (await readRoom(store, room))?.maker) throw new Refusal(refused);
}
