import { DAY_MS, type Identity, MAIN, PLAYERS_KEPT, Refusal } from "@baccarat/shared";
import { keptPlayers, parse } from "@baccarat/shared/schemas";
import { parseCookie } from "cookie";
import { type Request, Router } from "express";
import { authenticate } from "../access/players.ts";
import { readProfile } from "../rooms/guests.ts";
import type { Services } from "../services.ts";

const COOKIE = "baccarat-players";
/** The longest that browsers allow. */
const COOKIE_LIFE_MS = 400 * DAY_MS;
/** Anything else is no token, and once encoded could outgrow the 4 KiB that browsers allow a cookie. */
const TOKEN = /^[\w.-]+$/;

/** TLS ends at a proxy. These headers need no trust, since a false one harms only its sender's cookie. */
function isOverHttps(request: Request): boolean {
  return [request.get("origin"), request.get("x-forwarded-proto")].some((value) => value?.startsWith("https"));
}

/**
 * A browser's players, in a cookie. Safari deletes what scripts have stored after seven days without a visit, but not
 * a cookie that the server set. Only these routes read it, and another site can neither send a PUT nor read a GET.
 */
export function keptRoutes({ store }: Services): Router {
  const routes = Router();

  routes.put("/kept-players", (request, response) => {
    const tokens = parse(keptPlayers, request.body ?? {}).tokens.filter((token) => TOKEN.test(token));
    const maxAge = tokens.length > 0 ? COOKIE_LIFE_MS : 0;
    response.cookie(COOKIE, tokens.join("~"), {
      path: "/api/kept-players",
      httpOnly: true,
      secure: isOverHttps(request),
      sameSite: "strict",
      maxAge,
    });
    response.json({});
  });

  routes.get("/kept-players", async (request, response) => {
    const players: Identity[] = [];
    for (const token of parseCookie(request.headers.cookie ?? "")[COOKIE]?.split("~", PLAYERS_KEPT) ?? []) {
      try {
        players.push({ ...(await readProfile(store, MAIN, await authenticate(store, token))), token });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    response.json(players);
  });

  return routes;
}
