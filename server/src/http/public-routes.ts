import { type Leader, lobbyTableOf, MAIN, publicView, type RoomOpeners, type SiteInfo } from "@baccarat/shared";
import { Router } from "express";
import { personOf } from "../rooms/guests.ts";
import { findView, readShoeRecord } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { readStandings } from "../store/repositories/standings.ts";
import { everyView } from "../store/repositories/tables.ts";
import { sharedList } from "./lists.ts";
import { RoomAccess } from "./room-access.ts";

const LEADERS = 20;

export function publicRoutes(services: Services, publicUrl: () => string | null, rooms: RoomOpeners): Router {
  const { store } = services;
  const routes = Router();
  const access = new RoomAccess(services);

  routes.get("/info", async (_request, response) => {
    const { startingBalance, topUps } = await readSettings(store, MAIN);
    response.json({ startingBalance, topUps, publicUrl: publicUrl(), rooms } satisfies SiteInfo);
  });

  routes.get(
    "/tables",
    sharedList(async function* () {
      for await (const views of everyView(store, MAIN, "listed")) yield views.map(lobbyTableOf);
    }),
  );

  routes.get("/tables/:id", async (request, response) => {
    await access.tableWatcher(request);
    response.json(publicView(await findView(store, request.params.id)));
  });

  routes.get("/tables/:id/shoes/:number", async (request, response) => {
    await access.tableWatcher(request);
    response.json(await readShoeRecord(store, request.params.id, request.params.number));
  });

  routes.get("/leaderboard", async (_request, response) => {
    const { items } = await readStandings(store, MAIN, "ranked", { limit: LEADERS });
    response.json(items.map(({ guest, wallet }): Leader => ({ ...personOf(guest), net: wallet.net })));
  });

  return routes;
}
