import { edgeWarnings, type OpenedTable, settingsOf } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type RequestHandler, Router } from "express";
import { issueLink, removePlayer } from "../access/players.ts";
import { MAIN } from "../ids.ts";
import { grantChips } from "../rooms/chips.ts";
import { findGuest } from "../rooms/guests.ts";
import { everyStanding, readRank, standingOf } from "../rooms/standings.ts";
import { everyHostedTable } from "../rooms/table-reads.ts";
import { openTable } from "../rooms/tables.ts";
import { hashSecret, newId, newSecret } from "../secrets.ts";
import type { Services } from "../services.ts";
import { changeSettings, readSettings } from "../store/repositories/rooms.ts";
import { readStaffLog } from "../store/repositories/staff-log.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import { sendCsv, standingRows } from "./csv.ts";
import { askTablesOf } from "./guests-tables.ts";
import { sendList, started } from "./lists.ts";
import { attemptOf, bearerOf, bodyOf } from "./requests.ts";

const { parse } = schemas;

export function hostOnly({ keys, addressOf }: Services): RequestHandler<{ id: string; room: string }> {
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
    const opened = await openTable(store, MAIN, spec, attemptOf(request));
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
    await sendList(response, everyHostedTable(store, MAIN));
  });

  routes.get("/admin/settings", async (_request, response) => {
    response.json(await readSettings(store, MAIN));
  });

  routes.patch("/admin/settings", async (request, response) => {
    await changeSettings(store, MAIN, parse(schemas.houseChange, request.body ?? {}));
    response.json(await readSettings(store, MAIN));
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
    const guests = await removePlayer(store, request.params.id);
    // A table that misses this still frees the seat when its hold runs out.
    await askTablesOf(services, guests, ({ id }) => ({ name: "stand", guest: id }));
    response.json({});
  });

  routes.get("/admin/log", async (request, response) => {
    response.json(await readStaffLog(store, MAIN, parse(schemas.paging, request.query)));
  });

  return routes;
}
