import { edgeWarnings, type OpenedTable, type Standing, settingsOf } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type RequestHandler, Router } from "express";
import { grantChips } from "../house/chips.ts";
import { findPlayer, issueLink, readProfile, readStandings, removePlayer } from "../house/players.ts";
import { readPage } from "../house/records.ts";
import { changeHouseSettings, readHouseSettings } from "../house/settings.ts";
import { openTable, openTableIds, readHostedTables } from "../house/tables.ts";
import { hashSecret, newId, newSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { STAFF_LOG } from "../store/layout.ts";
import { sendCsv, standingRows } from "./csv.ts";
import { attemptOf, bearerOf, bodyOf } from "./requests.ts";

const { parse } = schemas;

export function hostOnly({ keys, addressOf }: Services): RequestHandler<{ id: string }> {
  return async (request, _response, next) => {
    await keys.admitHost(bearerOf(request), addressOf(request));
    next();
  };
}

export function adminRoutes(services: Services): Router {
  const { store, node } = services;
  const routes = Router();
  const host = hostOnly(services);

  routes.post("/tables", host, async (request, response) => {
    const spec = parse(schemas.tableSpec, request.body ?? {});
    const opened = await openTable(store, spec, attemptOf(request));
    await node.rebalance();
    response.status(201).json({ ...opened, warnings: edgeWarnings(settingsOf(spec)) } satisfies OpenedTable);
  });

  routes.patch("/tables/:id", host, async (request, response) => {
    const change = parse(schemas.tableChange, request.body ?? {});
    response.json(bodyOf(await node.ask(request.params.id, { name: "change", change })));
  });

  routes.delete("/tables/:id", host, async (request, response) => {
    response.json(bodyOf(await node.ask(request.params.id, { name: "close" })));
  });

  routes.post("/tables/:id/dealer-key", host, async (request, response) => {
    const dealerKey = newSecret();
    const answer = await node.ask(request.params.id, { name: "replaceKey", hash: hashSecret(dealerKey) });
    response.json({ ...bodyOf(answer), dealerKey });
  });

  routes.use("/admin", host);

  routes.get("/admin/tables", async (_request, response) => {
    response.json(await readHostedTables(store));
  });

  routes.get("/admin/settings", async (_request, response) => {
    response.json(await readHouseSettings(store));
  });

  routes.patch("/admin/settings", async (request, response) => {
    response.json(await changeHouseSettings(store, parse(schemas.houseChange, request.body ?? {})));
  });

  routes.get("/admin/players", async (_request, response) => {
    response.json(await readStandings(store));
  });

  routes.get("/admin/standings.csv", async (_request, response) => {
    await sendCsv(response, "baccarat-standings.csv", standingRows(await readStandings(store)));
  });

  routes.post("/admin/players/:id/grants", async (request, response) => {
    const { amount, id = newId() } = parse(schemas.grant, request.body ?? {});
    const player = await findPlayer(store, request.params.id);
    await grantChips(store, player.id, amount, id);
    response.json({ ...(await readProfile(store, player)), removed: player.removed === true } satisfies Standing);
  });

  routes.post("/admin/players/:id/link", async (request, response) => {
    response.json(await issueLink(store, request.params.id, "host"));
  });

  routes.delete("/admin/players/:id", async (request, response) => {
    const player = request.params.id;
    await removePlayer(store, player);
    // A table that misses this still frees the seat when its hold runs out.
    await Promise.all((await openTableIds(store)).map((table) => node.ask(table, { name: "stand", player })));
    response.json({});
  });

  routes.get("/admin/log", async (request, response) => {
    response.json(await readPage(store, STAFF_LOG, parse(schemas.paging, request.query)));
  });

  return routes;
}
