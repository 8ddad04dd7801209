import { MAIN, type Person } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, Router } from "express";
import { authenticate, claimLink, createPlayer, issueLink, previewLink, renamePlayer } from "../access/players.ts";
import { topUp } from "../rooms/chips.ts";
import { readRoomProfile } from "../rooms/contest/places.ts";
import { findGuestOf, readProfile, renameGuestOf } from "../rooms/guests.ts";
import { readRoomsOf } from "../rooms/rooms.ts";
import { readStakesOf } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import { readHistory, wholeHistory } from "../store/repositories/histories.ts";
import { historyRows, sendCsv } from "./csv.ts";
import { renameSeats } from "./guests-tables.ts";
import { started } from "./lists.ts";
import { attemptOf, bearerOf } from "./requests.ts";
import { RoomAccess } from "./room-access.ts";

const { parse } = schemas;

/** Chips and rounds under `/me` are those of the room `main`. */
export function playerRoutes(services: Services): Router {
  const { store, limits, addressOf } = services;
  const routes = Router();
  const access = new RoomAccess(services);
  const playerOf = (request: Request): Promise<Person> => authenticate(store, bearerOf(request));

  routes.post("/players", async (request, response) => {
    const { name, bot } = parse(schemas.newPlayer, request.body ?? {});
    await limits.newGuests.spend(addressOf(request));
    response.status(201).json(await createPlayer(store, name, bot, attemptOf(request)));
  });

  routes.post("/claims", async (request, response) => {
    response.json(await claimLink(store, parse(schemas.claim, request.body ?? {}).code.trim(), attemptOf(request)));
  });

  routes.post("/claims/preview", async (request, response) => {
    response.json(await previewLink(store, parse(schemas.claim, request.body ?? {}).code.trim(), attemptOf(request)));
  });

  routes.get("/me", async (request, response) => {
    response.json(await readProfile(store, MAIN, await playerOf(request)));
  });

  routes.patch("/me", async (request, response) => {
    const player = await playerOf(request);
    const { name } = parse(schemas.playerChange, request.body ?? {});
    await limits.renames.spend(player.id);
    await renameSeats(services, await renamePlayer(store, player.id, name));
    response.json(await readProfile(store, MAIN, { ...player, name }));
  });

  routes.patch("/rooms/:room/me", async (request, response) => {
    const [room, player] = await access.player(request);
    const { name } = parse(schemas.playerChange, request.body ?? {});
    await limits.renames.spend(player.id);
    await renameGuestOf(store, room, player.id, name);
    await renameSeats(services, await renamePlayer(store, player.id, name));
    response.json(await readRoomProfile(store, room, await findGuestOf(store, room, player.id)));
  });

  routes.get("/me/rooms", async (request, response) => {
    response.json(await readRoomsOf(store, (await playerOf(request)).id));
  });
  routes.get("/me/stakes", async (request, response) => {
    response.json(await readStakesOf(store, MAIN, (await playerOf(request)).id));
  });

  routes.post("/me/top-up", async (request, response) => {
    const player = await playerOf(request);
    const { table } = parse(schemas.topUp, request.body ?? {});
    await topUp(store, MAIN, player.id, table);
    response.json(await readProfile(store, MAIN, player));
  });

  routes.post("/me/link", async (request, response) => {
    response.json(await issueLink(store, (await playerOf(request)).id, "player"));
  });

  routes.get("/me/history", async (request, response) => {
    const { id } = await playerOf(request);
    response.json(await readHistory(store, MAIN, id, parse(schemas.paging, request.query)));
  });

  routes.get("/me/history.csv", async (request, response) => {
    const { id, name } = await playerOf(request);
    const entries = await started(wholeHistory(store, MAIN, id));
    await sendCsv(response, "baccarat-history.csv", historyRows(name, entries));
  });

  return routes;
}
