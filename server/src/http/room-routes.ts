import type { HostedGuest, RankedGuest, RoomProfile } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, Router } from "express";
import { authenticate } from "../access/players.ts";
import { topUp } from "../rooms/chips.ts";
import { findGuestOf, personOf } from "../rooms/guests.ts";
import { findRoom } from "../rooms/rooms.ts";
import { findGuests, readRank, readStandingsPage } from "../rooms/standings.ts";
import { readStatement, wholeStatement } from "../rooms/statement.ts";
import type { Services } from "../services.ts";
import type { StoredGuest } from "../store/records.ts";
import { hostOnly } from "./admin-routes.ts";
import { sendCsv, statementRows } from "./csv.ts";
import { started } from "./lists.ts";
import { bearerOf } from "./requests.ts";

const { parse } = schemas;

/** Anyone may see these; a balance is for its guest and the host. */
function publicPartOf({ rank, net, rebuys, ...guest }: HostedGuest): RankedGuest {
  return { rank, ...personOf(guest), net, rebuys };
}

export function roomRoutes(services: Services): Router {
  const { store } = services;
  const routes = Router();
  const guestOf = async (request: Request<{ room: string }>): Promise<[room: string, guest: StoredGuest]> => {
    const player = await authenticate(store, bearerOf(request));
    const room = await findRoom(store, request.params.room);
    return [room, await findGuestOf(store, room, player.id)];
  };
  const profileOf = async (request: Request<{ room: string }>): Promise<RoomProfile> => {
    const { removed: _removed, ...profile } = await readRank(store, ...(await guestOf(request)));
    return profile;
  };

  routes.get("/rooms/:room/me", async (request, response) => {
    response.json(await profileOf(request));
  });

  routes.post("/rooms/:room/me/top-up", async (request, response) => {
    const [room, { id }] = await guestOf(request);
    await topUp(store, room, id, parse(schemas.topUp, request.body ?? {}).table);
    response.json(await profileOf(request));
  });

  routes.get("/rooms/:room/me/statement", async (request, response) => {
    const [room, { id }] = await guestOf(request);
    response.json(await readStatement(store, room, id, parse(schemas.statementPaging, request.query)));
  });

  routes.get("/rooms/:room/me/statement.csv", async (request, response) => {
    const [room, { id, name }] = await guestOf(request);
    const lines = await started(wholeStatement(store, room, id));
    await sendCsv(response, "baccarat-statement.csv", statementRows(name, lines));
  });

  routes.get("/rooms/:room/standings", async (request, response) => {
    const room = await findRoom(store, request.params.room);
    const { items, next } = await readStandingsPage(
      store,
      room,
      "ranked",
      parse(schemas.standingsPaging, request.query),
    );
    response.json({ items: items.map(publicPartOf), next });
  });

  routes.get("/rooms/:room/guests", hostOnly(services), async (request, response) => {
    const room = await findRoom(store, request.params.room);
    const { find, ...paging } = parse(schemas.guestSearch, request.query);
    if (find) response.json({ items: await findGuests(store, room, find, paging.limit), next: null });
    else response.json(await readStandingsPage(store, room, "everyone", paging));
  });

  return routes;
}
