import { isRoomId, roomOf } from "@baccarat/shared";
import cors, { type CorsOptions } from "cors";
import { type Request, Router } from "express";
import { readOrigins } from "../access/embedding.ts";
import type { Services } from "../services.ts";
import { pace } from "./charges.ts";

// Which other sites' pages may call a room. Each call still needs its token or key, and none reads a cookie.

const CALLS = {
  allowedHeaders: "Authorization, Content-Type, Idempotency-Key",
  exposedHeaders: "Retry-After",
  maxAge: 600,
};

function isFromOtherSite(request: Request): boolean {
  const origin = request.get("origin");
  return !!origin && !origin.endsWith(`//${request.get("host")}`);
}

export function roomsCors(services: Services): Router {
  const optionsFor = async (request: Request): Promise<CorsOptions> => {
    const { room, table } = request.params as { room?: string; table?: string };
    const id = room ?? roomOf(table ?? "");
    // A code is not looked up, since guesses at one are counted.
    if (!isFromOtherSite(request) || !isRoomId(id)) return { origin: false };
    // A preflight ends here, so no route would pace it.
    await pace(services, request, "read");
    return { ...CALLS, origin: await readOrigins(services, id) };
  };
  const byRoom = cors<Request>((request, decide) =>
    optionsFor(request).then((options) => decide(null, options), decide),
  );
  return Router().get("/tables/:table/embedding", cors()).use(["/rooms/:room", "/tables/:table"], byRoom);
}
