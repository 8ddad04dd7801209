import { z } from "zod";
import { PLAYERS_KEPT } from "../../protocol/api.ts";
import { face, identity, leader, person, playerLink, standing } from "../guests.ts";
import { claim, name, roomOptions, standingsPaging } from "../inputs.ts";
import { hostedRoom, ownRoom, reach, siteInfo } from "../rooms.ts";
import type { Route } from "../route.ts";
import { lobbyTable } from "../tables.ts";
import { nothing, pageOf, text } from "../values.ts";

/** No more than can be sent back, so that a program may read them, change one and send them all. */
const HOUSE_SETTINGS = { startingBalance: true, topUps: true } as const;

export const SITE_ROUTES = {
  "POST /players": {
    who: "anyone",
    does: "Makes a player. Keep the token.",
    body: z.object({ name, face: face.exactOptional(), bot: z.boolean().optional() }),
    answer: identity,
    status: 201,
    idempotent: true,
    cost: "entry",
  },
  "POST /claims": {
    who: "anyone",
    does: "Signs this device in as the player whose link it is.",
    body: claim,
    answer: identity,
    idempotent: true,
    cost: "entry",
  },
  "POST /claims/preview": {
    who: "anyone",
    does: "Whose link it is, without using it up.",
    body: claim,
    answer: person,
    idempotent: true,
    cost: "read",
  },
  "PUT /kept-players": {
    who: "anyone",
    does: "Sets the cookie.",
    body: z.object({ tokens: z.array(z.string().max(128)).max(PLAYERS_KEPT) }),
    answer: nothing,
  },
  "GET /kept-players": { who: "anyone", does: "The players in the cookie.", answer: z.array(identity) },
  "GET /me/rooms": {
    who: "player",
    does: "The latest 100 rooms that they have entered or opened.",
    answer: z.array(ownRoom),
  },
  "POST /me/link": { who: "player", does: "It works once, for a day, and cancels the last link.", answer: playerLink },
  "GET /info": { who: "anyone", does: "The public lobby's terms, and the address for links.", answer: siteInfo },
  "GET /tables": {
    who: "anyone",
    does: "The public lobby's tables: those with a seat taken, then the rest, each oldest first.",
    answer: z.array(lobbyTable),
  },
  "GET /leaderboard": {
    who: "anyone",
    does: "Its best 20 by net winnings, less removed guests.",
    answer: z.array(leader),
  },
  "GET /openapi.json": {
    who: "anyone",
    does: "These routes, as OpenAPI 3.1.",
    answer: z.looseObject({ openapi: text }),
  },
  "GET /asyncapi.json": {
    who: "anyone",
    does: "The socket, as AsyncAPI 3.0.",
    answer: z.looseObject({ asyncapi: text }),
  },
  "GET /admin/rooms": { who: "admin", does: "Oldest first.", query: standingsPaging, answer: pageOf(hostedRoom, text) },
  "GET /admin/players": {
    who: "admin",
    does: "The public lobby's whole standings, and then the players who have not entered it.",
    answer: z.array(standing),
  },
  "POST /admin/players/:player/link": {
    who: "admin",
    does: "As `/api/me/link`; it also brings back a removed player.",
    answer: playerLink,
  },
  "DELETE /admin/players/:player": {
    who: "admin",
    does: "Signs the player out and frees their seats.",
    answer: nothing,
  },
  "GET /admin/settings": { who: "admin", does: "The lobby's chips.", answer: siteInfo.pick(HOUSE_SETTINGS) },
  "PATCH /admin/settings": {
    who: "admin",
    does: "Changes either.",
    body: roomOptions.pick(HOUSE_SETTINGS),
    answer: siteInfo.pick(HOUSE_SETTINGS),
  },
  "GET /admin/reach": {
    who: "admin",
    does: "This node's addresses, and the command that opens it to the network.",
    answer: reach,
  },
  "PUT /admin/reach": {
    who: "admin",
    does: "Makes one of them this node's `publicUrl`, until it stops.",
    body: z.object({ url: text }),
    answer: nothing,
  },
} as const satisfies Record<string, Route>;
