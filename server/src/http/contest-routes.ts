import { type ContestResult, Refusal } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type RequestHandler, Router } from "express";
import { changeEndTime, endContest, findContest, readContestsPage, startContest } from "../rooms/contest/contests.ts";
import { readShownStandings } from "../rooms/contest/places.ts";
import { drawRaffle } from "../rooms/contest/raffle.ts";
import { notInMain } from "../rooms/rooms.ts";
import { followContest } from "../rooms/upkeep.ts";
import type { Services } from "../services.ts";
import { readDraws, wholeSheet } from "../store/repositories/contests.ts";
import { chargeForContest } from "./charges.ts";
import { resultRows, sendCsv } from "./csv.ts";
import { started } from "./lists.ts";
import { attemptOf } from "./requests.ts";
import { RoomAccess } from "./room-access.ts";

const { parse } = schemas;

export function contestRoutes(services: Services): Router {
  const { store } = services;
  const routes = Router();
  const access = new RoomAccess(services);
  // The change is stored, and whatever fails here is due to be done anyway.
  const tellTables = (room: string): Promise<void> => followContest(services, room).catch(() => {});

  routes.post("/rooms/:room/contests", async (request, response) => {
    const { id } = await access.host(request);
    notInMain(id);
    const terms = parse(schemas.contestTerms, request.body ?? {});
    const pay = (): Promise<void> => chargeForContest(services, request, id);
    const number = await startContest(store, id, terms, attemptOf(request), pay);
    await tellTables(id);
    response.status(201).json({ number });
  });
  routes.get("/rooms/:room/contests", async (request, response) => {
    response.json(
      await readContestsPage(store, (await access.watcher(request)).id, parse(schemas.paging, request.query)),
    );
  });
  routes.get("/rooms/:room/contests/:number", async (request, response) => {
    const { id } = await access.watcher(request);
    const contest = await findContest(store, id, request.params.number);
    const ended = contest.state === "ended" ? contest.number : undefined;
    const { items, next } = await readShownStandings(store, id, parse(schemas.standingsPaging, request.query), ended);
    const draws = await readDraws(store, id, contest.number);
    response.json({ ...contest, standings: items, next, draws } satisfies ContestResult);
  });
  const sendResults: RequestHandler<{ room: string; number: string }> = async (request, response) => {
    const { words } = parse(schemas.csvStyle, request.body ?? {});
    const { id } = await access.watcher(request);
    const { number, state } = await findContest(store, id, request.params.number);
    if (state !== "ended") throw new Refusal("contest-on");
    const rows = resultRows(await started(wholeSheet(store, id, number)), await readDraws(store, id, number), words);
    await sendCsv(response, `baccarat-contest-${number}.csv`, rows);
  };
  routes.get("/rooms/:room/contests/:number/results.csv", sendResults);
  routes.post("/rooms/:room/contests/:number/results.csv", sendResults);
  routes.patch("/rooms/:room/contests/:number", async (request, response) => {
    const { id } = await access.host(request);
    const { endsAt } = parse(schemas.contestChange, request.body ?? {});
    await changeEndTime(store, id, (await findContest(store, id, request.params.number)).number, endsAt);
    await tellTables(id);
    response.json({});
  });
  routes.post("/rooms/:room/contests/:number/end", async (request, response) => {
    const { id } = await access.host(request);
    await endContest(store, id, (await findContest(store, id, request.params.number)).number);
    await tellTables(id);
    response.json({});
  });
  routes.post("/rooms/:room/contests/:number/draws", async (request, response) => {
    const { id } = await access.host(request);
    const contest = await findContest(store, id, request.params.number);
    response
      .status(201)
      .json(await drawRaffle(store, id, contest, parse(schemas.raffleDraw, request.body ?? {}).number));
  });
  return routes;
}
