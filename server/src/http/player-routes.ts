import { DEFAULT_LIMITS, isRetryable, type Person, Refusal } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, Router } from "express";
import { topUp } from "../house/chips.ts";
import {
  authenticate,
  claimLink,
  createPlayer,
  issueLink,
  previewLink,
  readProfile,
  renamePlayer,
} from "../house/players.ts";
import { readPage } from "../house/records.ts";
import { readTablesOf, readView } from "../house/tables.ts";
import type { Services } from "../services.ts";
import { historyOf } from "../store/layout.ts";
import { linesOf } from "../store/store.ts";
import { historyRows, sendCsv } from "./csv.ts";
import { attemptOf, bearerOf } from "./requests.ts";

const { parse } = schemas;

export function playerRoutes({ store, node, limits, addressOf }: Services): Router {
  const routes = Router();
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
    response.json(await readProfile(store, await playerOf(request)));
  });

  routes.patch("/me", async (request, response) => {
    const { id } = await playerOf(request);
    const { name } = parse(schemas.playerChange, request.body ?? {});
    await limits.renames.spend(id);
    const person = await renamePlayer(store, id, name);
    const tables = await readTablesOf(store, id);
    const answers = await Promise.all(tables.map(({ table }) => node.ask(table, { name: "rename", person })));
    // A table that missed it would show the old name for as long as the seat is kept, so the client must ask again.
    for (const answer of answers) if (!answer.ok && isRetryable(answer.error.code)) throw new Refusal(answer);
    response.json(await readProfile(store, person));
  });

  routes.get("/me/stakes", async (request, response) => {
    const profile = await readProfile(store, await playerOf(request));
    const tables = profile.staked > 0 ? await readTablesOf(store, profile.id) : [];
    response.json(tables.filter(({ staked }) => staked > 0));
  });

  routes.post("/me/top-up", async (request, response) => {
    const player = await playerOf(request);
    const { table } = parse(schemas.topUp, request.body ?? {});
    await topUp(store, player, table ? (await readView(store, table)).limits.min : DEFAULT_LIMITS.min);
    response.json(await readProfile(store, player));
  });

  routes.post("/me/link", async (request, response) => {
    response.json(await issueLink(store, (await playerOf(request)).id, "player"));
  });

  routes.get("/me/history", async (request, response) => {
    const { id } = await playerOf(request);
    response.json(await readPage(store, historyOf(id), parse(schemas.paging, request.query)));
  });

  routes.get("/me/history.csv", async (request, response) => {
    const { id, name } = await playerOf(request);
    const lines = linesOf(store, historyOf(id), await store.length(historyOf(id)));
    await sendCsv(response, "baccarat-history.csv", historyRows(name, lines));
  });

  return routes;
}
