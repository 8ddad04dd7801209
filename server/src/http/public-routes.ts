import { type Leader, lobbyTableOf, type SiteInfo } from "@baccarat/shared";
import { Router } from "express";
import { personOf, readStandings } from "../house/players.ts";
import { readHouseSettings } from "../house/settings.ts";
import { readOpenViews, readShoe, readView } from "../house/tables.ts";
import type { Services } from "../services.ts";
import { shareReads } from "./share-reads.ts";

const LEADERS = 20;

export function publicRoutes({ store }: Services, publicUrl: () => string | null): Router {
  const routes = Router();
  const readLeaders = shareReads(async (): Promise<Leader[]> => {
    const present = (await readStandings(store)).filter(({ removed }) => !removed);
    return present.slice(0, LEADERS).map((player) => ({ ...personOf(player), net: player.net }));
  });
  const readLobby = shareReads(async () =>
    (await readOpenViews(store)).filter((view) => view.listed).map(lobbyTableOf),
  );

  routes.get("/info", async (_request, response) => {
    response.json({ ...(await readHouseSettings(store)), publicUrl: publicUrl() } satisfies SiteInfo);
  });

  routes.get("/tables", async (_request, response) => {
    response.json(await readLobby());
  });

  routes.get("/tables/:id", async (request, response) => {
    response.json(await readView(store, request.params.id));
  });

  routes.get("/tables/:id/shoes/:number", async (request, response) => {
    response.json(await readShoe(store, request.params.id, request.params.number));
  });

  routes.get("/leaderboard", async (_request, response) => {
    response.json(await readLeaders());
  });

  return routes;
}
