import { isRoomId, roomOf } from "@baccarat/shared";
import cors from "cors";
import { type Request, Router } from "express";
import { readOrigins } from "../access/embedding.ts";
import type { Services } from "../services.ts";

// Which other sites' pages may call a room. Each call still needs its token or key, and none reads a cookie.

const CALLS = {
  allowedHeaders: "Authorization, Content-Type, Idempotency-Key",
  exposedHeaders: "Retry-After",
  maxAge: 600,
};

export function roomsCors(services: Services): Router {
  const byRoom = cors<Request>((request, decide) => {
    const { room, table } = request.params as { room?: string; table?: string };
    const id = room ?? roomOf(table ?? "");
    // Our own pages send no Origin with a read, and a code is not looked up, since guesses at one are counted.
    if (!request.get("origin") || !isRoomId(id)) return decide(null, { origin: false });
    readOrigins(services, id).then((origin) => decide(null, { ...CALLS, origin }), decide);
  });
  return Router().get("/tables/:table/embedding", cors()).use(["/rooms/:room", "/tables/:table"], byRoom);
}
