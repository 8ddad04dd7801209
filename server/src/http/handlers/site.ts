import { DAY_MS, type Identity, lobbyTableOf, MAIN, PLAYERS_KEPT, personOf, type RoomSettings } from "@baccarat/shared";
import { parseCookie } from "cookie";
import type { Request } from "express";
import {
  claimLink,
  createPlayer,
  everyPlayersStanding,
  identityOf,
  issueLink,
  previewLink,
  recognise,
  removePlayer,
} from "../../access/players.ts";
import { once } from "../../once.ts";
import { readShownStandings } from "../../rooms/contest/places.ts";
import { readRoomsOf } from "../../rooms/rooms.ts";
import { changeRoomSettings } from "../../rooms/settings.ts";
import type { Services } from "../../services.ts";
import { readRoomsPage, readSettings } from "../../store/repositories/rooms.ts";
import { everyListedView } from "../../store/repositories/tables.ts";
import { asyncApiDocument, openApiDocument } from "../api-specs.ts";
import { listOf, sharedList } from "../lists.ts";
import type { Handlers } from "../router.ts";

const LEADERS = 20;

// Safari deletes what scripts have stored after seven days without a visit, but not a cookie that the server set. Only
// its two routes read it, and another site can neither send a PUT nor read a GET.
const COOKIE = "baccarat-players";
/** The longest that browsers allow. */
const COOKIE_LIFE_MS = 400 * DAY_MS;
/** Anything else is no token, and once encoded could outgrow the 4 KiB that browsers allow a cookie. */
const TOKEN = /^[\w.-]+$/;

/** TLS ends at a proxy. These headers need no trust, since a false one harms only its sender's cookie. */
function isOverHttps(request: Request): boolean {
  return [request.get("origin"), request.get("x-forwarded-proto")].some((value) => value?.startsWith("https"));
}

/** What crosses rooms: players, the public lists, and the admin's own routes. */
export function siteHandlers(services: Services): Handlers<"site"> {
  const { store, limits, idleRooms, publicAddress, roomOpeners, embedding } = services;
  const readHouse = async (): Promise<Pick<RoomSettings, "startingBalance" | "topUps">> => {
    const { startingBalance, topUps } = await readSettings(store, MAIN);
    return { startingBalance, topUps };
  };
  return {
    async "POST /players"({ body: { name, face, bot }, idempotencyKey, address }) {
      await limits.newGuests.spend(address);
      return createPlayer(store, name, bot, idempotencyKey, face);
    },
    "POST /claims": ({ body, idempotencyKey }) => claimLink(store, body.code, idempotencyKey),
    "POST /claims/preview": ({ body, idempotencyKey }) => previewLink(store, body.code, idempotencyKey),
    async "PUT /kept-players"({ body, request, response }) {
      const tokens = body.tokens.filter((token) => TOKEN.test(token));
      response.cookie(COOKIE, tokens.join("~"), {
        path: `${publicAddress.path}/api/kept-players`,
        httpOnly: true,
        secure: isOverHttps(request),
        sameSite: "strict",
        maxAge: tokens.length > 0 ? COOKIE_LIFE_MS : 0,
      });
    },
    async "GET /kept-players"({ request }) {
      const players: Identity[] = [];
      for (const token of parseCookie(request.headers.cookie ?? "")[COOKIE]?.split("~", PLAYERS_KEPT) ?? []) {
        const player = await recognise(store, token);
        if (player) players.push(await identityOf(store, player, token));
      }
      return players;
    },
    "GET /me/rooms": ({ player }) => readRoomsOf(store, player.id),
    "POST /me/link": ({ player }) => issueLink(store, player.id, "player"),
    "GET /info": async () => ({ ...(await readHouse()), publicUrl: publicAddress.url, rooms: roomOpeners, embedding }),
    "GET /tables": sharedList(async function* () {
      for await (const views of everyListedView(store, MAIN)) yield views.map(lobbyTableOf);
    }),
    async "GET /leaderboard"() {
      const { items } = await readShownStandings(store, MAIN, { limit: LEADERS });
      return items.map((guest) => ({ ...personOf(guest), net: guest.net }));
    },
    "GET /openapi.json": once(async () => openApiDocument(publicAddress.path)),
    "GET /asyncapi.json": once(async () => asyncApiDocument(publicAddress.path)),
    async "GET /admin/rooms"({ query }) {
      const { items, next } = await readRoomsPage(store, query);
      return { items: await Promise.all(items.map((room) => idleRooms.describe(room))), next };
    },
    "GET /admin/players": () => listOf(everyPlayersStanding(store)),
    "POST /admin/players/:player/link": ({ params }) => issueLink(store, params.player, "host"),
    "DELETE /admin/players/:player": ({ params }) => removePlayer(services, params.player),
    "GET /admin/settings": readHouse,
    async "PATCH /admin/settings"({ body }) {
      await changeRoomSettings(store, MAIN, body);
      return readHouse();
    },
    "GET /admin/reach": async () => publicAddress.reach,
    "PUT /admin/reach": async ({ body }) => publicAddress.pick(body.url),
  };
}
