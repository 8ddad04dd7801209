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
    does: "Makes a player. Keep the token. A repeat of an `Idempotency-Key` with another `name` renames that player and gives another token. It gets `id-reused` instead if they are at a table or were renamed with `PATCH`, or if the first token no longer works; and `bad-token` if the host has removed them.",
    body: z.object({ name, face: face.exactOptional(), bot: z.boolean().optional() }),
    answer: identity,
    status: 201,
    idempotent: true,
    cost: "entry",
  },
  "POST /claims": {
    who: "anyone",
    does: "Signs this device in as the player whose link it is. A player has tokens for 20 devices at most, and one more signs the oldest out. A repeat whose token no longer works gets `bad-link`.",
    body: claim,
    answer: identity,
    idempotent: true,
    cost: "entry",
  },
  "POST /claims/preview": {
    who: "anyone",
    does: "Says whose link it is, without using it up. With the `Idempotency-Key` that claimed the link, it still does.",
    body: claim,
    answer: person,
    idempotent: true,
    cost: "read",
  },
  "PUT /kept-players": {
    who: "anyone",
    does: "Copies a browser's tokens into a cookie, since Safari deletes what scripts have stored after seven days without a visit. Each call replaces the list and renews the cookie, and an empty list deletes it. The cookie is `baccarat-players`, with `HttpOnly`, `SameSite=Strict` and `Path=/api/kept-players`, and lasts 400 days. It is `Secure` when the request's `Origin` or `X-Forwarded-Proto` is HTTPS. No other route reads it.",
    body: z.object({ tokens: z.array(z.string().max(128)).max(PLAYERS_KEPT) }),
    answer: nothing,
  },
  "GET /kept-players": {
    who: "anyone",
    does: "Lists the players in that cookie, in its order, less those whose tokens no longer work.",
    answer: z.array(identity),
  },
  "GET /me/rooms": {
    who: "player",
    does: "Lists the latest 100 rooms that the player has entered or opened.",
    answer: z.array(ownRoom),
  },
  "POST /me/link": {
    who: "player",
    does: "Makes a code that signs another device in as this player, at the page `/claim#<code>`. It works once, for a day, and cancels the last.",
    answer: playerLink,
  },
  "GET /info": {
    who: "anyone",
    does: "Gives the public lobby's terms, and the address to use in links.",
    answer: siteInfo,
  },
  "GET /tables": {
    who: "anyone",
    does: "Lists the public lobby's tables: those with a seat taken, then the rest, each oldest first.",
    answer: z.array(lobbyTable),
  },
  "GET /leaderboard": {
    who: "anyone",
    does: "Lists the public lobby's best 20 by net winnings, less removed guests.",
    answer: z.array(leader),
  },
  "GET /openapi.json": {
    who: "anyone",
    does: "Describes these routes, as OpenAPI 3.1.",
    answer: z.looseObject({ openapi: text }),
  },
  "GET /asyncapi.json": {
    who: "anyone",
    does: "Describes the socket, as AsyncAPI 3.0.",
    answer: z.looseObject({ asyncapi: text }),
  },
  "GET /admin/rooms": {
    who: "admin",
    does: "Lists the private rooms, oldest first.",
    query: standingsPaging,
    answer: pageOf(hostedRoom, text),
  },
  "GET /admin/players": {
    who: "admin",
    does: "Lists the public lobby's whole standings, and then the players who have not entered it.",
    answer: z.array(standing),
  },
  "POST /admin/players/:player/link": {
    who: "admin",
    does: "Makes a link for that player, as `/api/me/link` does. It also brings back a removed player.",
    answer: playerLink,
  },
  "DELETE /admin/players/:player": {
    who: "admin",
    does: "Removes a player: signs them out, and frees their seats.",
    answer: nothing,
  },
  "GET /admin/settings": {
    who: "admin",
    does: "Gives the public lobby's settings.",
    answer: siteInfo.pick(HOUSE_SETTINGS),
  },
  "PATCH /admin/settings": {
    who: "admin",
    does: "Changes the public lobby's settings.",
    body: roomOptions.pick(HOUSE_SETTINGS),
    answer: siteInfo.pick(HOUSE_SETTINGS),
  },
  "GET /admin/reach": {
    who: "admin",
    does: "Lists this node's addresses, and the command that opens it to the network.",
    answer: reach,
  },
  "PUT /admin/reach": {
    who: "admin",
    does: "Makes one of those addresses this node's `publicUrl`, until it stops.",
    body: z.object({ url: text }),
    answer: nothing,
  },
} as const satisfies Record<string, Route>;
