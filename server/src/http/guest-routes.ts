import * as schemas from "@baccarat/shared/schemas";
import { type Request, type RequestHandler, Router } from "express";
import { BYTES } from "../costs/prices.ts";
import { makeCards, renameCard, reprintCards } from "../rooms/cards.ts";
import { grantChips, takeBackGrant } from "../rooms/chips.ts";
import { issueGuestLink } from "../rooms/claims.ts";
import { findGuest, setBarred } from "../rooms/guests.ts";
import { everyHostedGuest, findGuests, readHostedGuest, readHostedGuests } from "../rooms/hosted-guests.ts";
import { notInMain } from "../rooms/rooms.ts";
import { newId } from "../secrets.ts";
import type { Services } from "../services.ts";
import { chargeForGuests, chargeForReprint } from "./charges.ts";
import { sendCsv, standingRows } from "./csv.ts";
import { renameSeats, unseat } from "./guests-tables.ts";
import { started } from "./lists.ts";
import { attemptOf } from "./requests.ts";
import { RoomAccess } from "./room-access.ts";

const { parse } = schemas;

/** A room's host and its guests. */
export function guestRoutes(services: Services): Router {
  const { store } = services;
  const routes = Router();
  const access = new RoomAccess(services);
  const ownRoom = async (request: Request<{ room: string }>): Promise<string> => {
    const { id } = await access.host(request);
    notInMain(id);
    return id;
  };
  const readOne = async (room: string, id: string): Promise<object> => ({
    ...(await readHostedGuest(store, room, id)),
    ...((await findGuest(store, room, id)).card && { hasCard: true }),
  });

  routes.get("/rooms/:room/guests", async (request, response) => {
    const { id } = await access.host(request);
    const { find, ...paging } = parse(schemas.guestSearch, request.query);
    if (find) response.json({ items: await findGuests(store, id, find, paging.limit), next: null });
    else response.json(await readHostedGuests(store, id, paging));
  });
  const sendStandings: RequestHandler<{ room: string }> = async (request, response) => {
    const { words } = parse(schemas.csvStyle, request.body ?? {});
    const pages = await started(everyHostedGuest(store, (await access.host(request)).id));
    await sendCsv(response, "baccarat-standings.csv", standingRows(pages, words));
  };
  routes.get("/rooms/:room/standings.csv", sendStandings);
  routes.post("/rooms/:room/standings.csv", sendStandings);
  routes.get("/rooms/:room/guests/:guest", async (request, response) => {
    response.json(await readOne((await access.host(request)).id, request.params.guest));
  });
  routes.patch("/rooms/:room/guests/:guest", async (request, response) => {
    const room = await ownRoom(request);
    const { name } = parse(schemas.playerChange, request.body ?? {});
    await renameSeats(services, [[room, await renameCard(store, room, request.params.guest, name)]]);
    response.json(await readOne(room, request.params.guest));
  });
  routes.post("/rooms/:room/guests/:guest/grants", async (request, response) => {
    const { id: room } = await access.host(request);
    const { amount, id = newId() } = parse(schemas.grant, request.body ?? {});
    await grantChips(store, room, request.params.guest, amount, id);
    response.json(await readOne(room, request.params.guest));
  });
  routes.delete("/rooms/:room/guests/:guest/grants/:id", async (request, response) => {
    const { id: room } = await access.host(request);
    await takeBackGrant(store, room, request.params.guest, request.params.id);
    response.json(await readOne(room, request.params.guest));
  });
  routes.post("/rooms/:room/guests/:guest/link", async (request, response) => {
    response.json(await issueGuestLink(store, await ownRoom(request), request.params.guest));
  });
  routes.delete("/rooms/:room/guests/:guest", async (request, response) => {
    const room = await ownRoom(request);
    await unseat(services, [[room, await setBarred(store, room, request.params.guest, true)]]);
    response.json({});
  });
  routes.post("/rooms/:room/guests/:guest/restore", async (request, response) => {
    await setBarred(store, await ownRoom(request), request.params.guest, false);
    response.json({});
  });
  routes.post("/rooms/:room/cards", async (request, response) => {
    const room = await ownRoom(request);
    const { names, count = 0 } = parse(schemas.newCards, request.body ?? {});
    chargeForGuests(request, names?.length ?? count, BYTES.card);
    response.status(201).json(await makeCards(store, room, names ?? Array(count).fill(null), attemptOf(request)));
  });
  routes.post("/rooms/:room/cards/reprint", async (request, response) => {
    const room = await ownRoom(request);
    await chargeForReprint(services, request, room);
    response.json(await reprintCards(store, room, attemptOf(request), () => !response.destroyed));
  });
  return routes;
}
