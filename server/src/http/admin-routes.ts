import type { HouseSettings } from "@baccarat/shared";
import { MAIN } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type RequestHandler, Router } from "express";
import { issueLink, removePlayer } from "../access/players.ts";
import type { PublicAddress } from "../reach.ts";
import { grantChips } from "../rooms/chips.ts";
import { findGuest } from "../rooms/guests.ts";
import { everyStanding, readRank, standingOf } from "../rooms/standings.ts";
import { everyHostedTable } from "../rooms/table-reads.ts";
import { newId } from "../secrets.ts";
import type { Services } from "../services.ts";
import { changeSettings, readRoomsPage, readSettings } from "../store/repositories/rooms.ts";
import { readStaffLog } from "../store/repositories/staff-log.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import { sendCsv, standingRows } from "./csv.ts";
import { unseat } from "./guests-tables.ts";
import { sendList, started } from "./lists.ts";
import { bearerOf } from "./requests.ts";

const { parse } = schemas;

export function adminOnly({ keys, addressOf }: Services): RequestHandler {
  return async (request, _response, next) => {
    await keys.admitAdmin(bearerOf(request), addressOf(request));
    next();
  };
}

export function adminRoutes(services: Services, publicAddress: PublicAddress): Router {
  const { store } = services;
  const routes = Router();
  const readHouse = async (): Promise<HouseSettings> => {
    const { startingBalance, topUps } = await readSettings(store, MAIN);
    return { startingBalance, topUps };
  };

  routes.use("/admin", adminOnly(services));
  routes.get("/admin/reach", (_request, response) => {
    response.json(publicAddress.reach);
  });
  routes.put("/admin/reach", (request, response) => {
    publicAddress.pick(request.body?.url);
    response.json({});
  });
  routes.get("/admin/rooms", async (request, response) => {
    const { items, next } = await readRoomsPage(store, parse(schemas.standingsPaging, request.query));
    response.json({ items: await Promise.all(items.map((room) => services.idleRooms.describe(room))), next });
  });
  routes.get("/admin/tables", async (_request, response) => {
    await sendList(response, everyHostedTable(store, MAIN));
  });

  routes.get("/admin/settings", async (_request, response) => {
    response.json(await readHouse());
  });

  routes.patch("/admin/settings", async (request, response) => {
    await changeSettings(store, MAIN, parse(schemas.houseChange, request.body ?? {}));
    response.json(await readHouse());
  });

  routes.get("/admin/players", async (_request, response) => {
    await sendList(response, everyStanding(store, MAIN));
  });

  routes.get("/admin/players/:id", async (request, response) => {
    response.json(await readRank(store, MAIN, await findGuest(store, MAIN, request.params.id)));
  });

  routes.get("/admin/standings.csv", async (_request, response) => {
    await sendCsv(response, "baccarat-standings.csv", standingRows(await started(everyStanding(store, MAIN))));
  });

  routes.post("/admin/players/:id/grants", async (request, response) => {
    const { amount, id = newId() } = parse(schemas.grant, request.body ?? {});
    const guest = await findGuest(store, MAIN, request.params.id);
    await grantChips(store, MAIN, guest.id, amount, id);
    response.json(standingOf(guest, await readWallet(store, MAIN, guest.id)));
  });

  routes.post("/admin/players/:id/link", async (request, response) => {
    response.json(await issueLink(store, request.params.id, "host"));
  });

  routes.delete("/admin/players/:id", async (request, response) => {
    await unseat(services, await removePlayer(store, request.params.id));
    response.json({});
  });

  routes.get("/admin/log", async (request, response) => {
    response.json(await readStaffLog(store, MAIN, parse(schemas.paging, request.query)));
  });

  return routes;
}
