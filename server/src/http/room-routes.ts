import { Refusal, type RoomOpeners } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, type RequestHandler, Router } from "express";
import { authenticate, isToken, recognise } from "../access/players.ts";
import { whyKeptOut } from "../access/watchers.ts";
import { topUp } from "../rooms/chips.ts";
import { claimGuest, previewClaim } from "../rooms/claims.ts";
import { readRoomProfile, readShownStandings } from "../rooms/contest/places.ts";
import { enterRoom, findGuest, findGuestOf } from "../rooms/guests.ts";
import { playOn } from "../rooms/play-on.ts";
import { readPlaySession } from "../rooms/play-session.ts";
import { readRoomDoor, readRoomInfo } from "../rooms/room-info.ts";
import { findRoom, notInMain, openRoom } from "../rooms/rooms.ts";
import { readStatement, wholeStatement } from "../rooms/statement.ts";
import { readStakesOf } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import { readHistory } from "../store/repositories/histories.ts";
import { readLogo } from "../store/repositories/rooms.ts";
import { chargeForContest } from "./charges.ts";
import { sendCsv, statementRows } from "./csv.ts";
import { unseat } from "./guests-tables.ts";
import { started } from "./lists.ts";
import { attemptOf, bearerOf } from "./requests.ts";
import { RoomAccess } from "./room-access.ts";

const { parse } = schemas;

/** A room as its guests, and those who would be, use it. */
export function roomRoutes(services: Services, openers: RoomOpeners): Router {
  const { store, keys, limits, addressOf } = services;
  const routes = Router();
  const access = new RoomAccess(services);
  const codeIn = (request: Request): string => parse(schemas.claim, request.body ?? {}).code.trim();

  /** Undefined for the admin. */
  const makerOf = async (request: Request): Promise<string | undefined> => {
    const bearer = bearerOf(request);
    if (bearer && !isToken(bearer)) return keys.admitAdmin(bearer, addressOf(request)).then(() => undefined);
    const { id } = await authenticate(store, bearer);
    if (openers === "admin") throw new Refusal("rooms-off");
    return id;
  };

  routes.post("/rooms", async (request, response) => {
    const maker = await makerOf(request);
    const spec = parse(schemas.newRoom, request.body ?? {});
    if (maker) await limits.newRooms.spend(addressOf(request));
    response.status(201).json(await openRoom(store, spec, maker, attemptOf(request)));
  });
  routes.get("/rooms/:room", async (request, response) => {
    const room = await access.anyone(request);
    const place = { room: room.id };
    const watcher = await access.identify(request, place);
    const isKeptOut = await whyKeptOut(services, place, watcher);
    response.json(await (isKeptOut ? readRoomDoor(store, room) : readRoomInfo(services, room, watcher.player)));
  });
  routes.get("/rooms/:room/logo", async (request, response) => {
    const logo = await readLogo(store, (await access.anyone(request)).id);
    if (!logo) throw new Refusal("not-found", { what: "logo" });
    // The address that a room gives changes with the picture.
    if (request.query.v) response.set("Cache-Control", "private, max-age=31536000, immutable");
    response.type(logo.type).send(Buffer.from(logo.base64, "base64"));
  });
  routes.get("/rooms/:room/standings", async (request, response) => {
    const { id } = await access.watcher(request);
    response.json(await readShownStandings(store, id, parse(schemas.standingsPaging, request.query)));
  });

  routes.post("/rooms/:room/guests", async (request, response) => {
    const [room, player] = await access.player(request);
    response.json(await readRoomProfile(store, room, await enterRoom(store, room, player)));
  });
  routes.post("/rooms/:room/claims", async (request, response) => {
    const [room, { id }] = await access.player(request);
    notInMain(room);
    const unbound = await claimGuest(store, room, id, codeIn(request));
    await unseat(
      services,
      unbound.map((guest) => [room, guest]),
    );
    response.json(await readRoomProfile(store, room, await findGuestOf(store, room, id)));
  });
  routes.post("/rooms/:room/claims/preview", async (request, response) => {
    const { id } = await access.anyone(request);
    notInMain(id);
    response.json(await previewClaim(store, id, codeIn(request), (await recognise(store, bearerOf(request)))?.id));
  });

  routes.post("/rooms/:room/play-on", async (request, response) => {
    const [room, { id: guest }] = await access.guest(request);
    const admit = (): Promise<void> => chargeForContest(services, request, room);
    await playOn(services, await findRoom(store, room), { ...parse(schemas.playOn, request.body ?? {}), guest, admit });
    response.json({});
  });

  routes.get("/rooms/:room/me", async (request, response) => {
    response.json(await readRoomProfile(store, ...(await access.guest(request))));
  });
  routes.post("/rooms/:room/me/top-up", async (request, response) => {
    const [room, { id }] = await access.guest(request);
    await topUp(store, room, id, parse(schemas.topUp, request.body ?? {}).table);
    response.json(await readRoomProfile(store, room, await findGuest(store, room, id)));
  });
  routes.get("/rooms/:room/me/stakes", async (request, response) => {
    const [room, { id }] = await access.guest(request);
    response.json(await readStakesOf(store, room, id));
  });
  routes.get("/rooms/:room/me/history", async (request, response) => {
    const [room, { id }] = await access.guest(request);
    response.json(await readHistory(store, room, id, parse(schemas.paging, request.query)));
  });
  routes.get("/rooms/:room/me/statement", async (request, response) => {
    const [room, { id }] = await access.guest(request);
    response.json(await readStatement(store, room, id, parse(schemas.statementPaging, request.query)));
  });
  routes.get("/rooms/:room/me/session", async (request, response) => {
    const [room, { id }] = await access.guest(request);
    response.json(await readPlaySession(store, room, id));
  });
  const sendStatement: RequestHandler<{ room: string }> = async (request, response) => {
    const [room, { id, name }] = await access.guest(request);
    const style = parse(schemas.csvStyle, request.body ?? request.query);
    const lines = await started(wholeStatement(store, room, id));
    await sendCsv(response, "baccarat-statement.csv", statementRows(name, lines, style));
  };
  routes.get("/rooms/:room/me/statement.csv", sendStatement);
  routes.post("/rooms/:room/me/statement.csv", sendStatement);
  return routes;
}
