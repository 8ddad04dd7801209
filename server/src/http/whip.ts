import { type IceServer, invalid, Refusal } from "@baccarat/shared";
import cors from "cors";
import { type RequestHandler, type Response, Router } from "express";
import type { Services } from "../services.ts";
import { linkHeaderOf } from "../video/ice-servers.ts";
import type { Protocol } from "../video/media-server.ts";
import { UNUSABLE_OFFER } from "../video/sdp.ts";
import type { Negotiated } from "../video/video.ts";
import { admit } from "./access.ts";
import type { Send } from "./router.ts";

// What WHIP and WHEP ask of a server, besides their routes in the contract.

const SDP = "application/sdp";
const ENDPOINTS = ["/tables/:table/whip", "/tables/:table/whep"];
const SESSIONS = ENDPOINTS.map((endpoint) => `${endpoint}/:camera/:session`);
export const VIDEO_PATHS = [...ENDPOINTS, ...SESSIONS];
const NOT_SDP = invalid({ field: "", rule: "form", problem: `An offer's Content-Type must be ${SDP}` });

export function offerIn(body: unknown): string {
  if (typeof body === "string" && body.startsWith("v=0")) return body;
  throw new Refusal(UNUSABLE_OFFER);
}

function nameIceServers(response: Response, iceServers: IceServer[]): void {
  for (const server of iceServers) response.append("Link", linkHeaderOf(server));
}

export function sdpAnswer(base: string, table: string, protocol: Protocol, made: Negotiated): Send {
  return (response) => {
    nameIceServers(response, made.iceServers);
    response.location(`${base}/api/tables/${table}/${protocol}/${made.camera}/${made.session}`);
    // FFmpeg cannot read an answer that comes in chunks.
    response.set({ "Content-Type": SDP, "Content-Length": Buffer.byteLength(made.sdp) }).end(made.sdp);
  };
}

export const wrongType: Send = (response) =>
  response.status(415).set("Accept-Post", SDP).json({ error: NOT_SDP.error });

/** Lets any site's page speak WHIP and WHEP, which read no cookie. */
export const videoCors: RequestHandler = cors({
  methods: "GET, POST, PATCH, DELETE, OPTIONS",
  allowedHeaders: "Authorization, Content-Type, If-Match",
  exposedHeaders: "Location, Link, Accept-Post, Retry-After",
  preflightContinue: true,
});

/** The methods that the contract does not have. */
export function otherVideoMethods(services: Services): Router {
  const routes = Router();
  routes.options<{ table: string }>(ENDPOINTS, async (request, response) => {
    // A browser's preflight carries no key, and must pass whatever the door.
    if (!request.get("Access-Control-Request-Method")) {
      const { viewer } = await admit(services, "viewer", request);
      nameIceServers(response, (await services.video.infoFor(request.params.table, viewer)).iceServers);
    }
    response.set("Accept-Post", SDP).status(204).end();
  });
  routes.options(SESSIONS, (_request, response) => response.status(204).end());
  routes.get(VIDEO_PATHS, (_request, response) => response.status(204).end());
  // For PATCH, this is how the standards say that candidates cannot be trickled.
  routes.all(SESSIONS, (_request, response) => response.set("Allow", "GET, DELETE, OPTIONS").status(405).end());
  routes.all(ENDPOINTS, (_request, response) => response.set("Allow", "GET, POST, OPTIONS").status(405).end());
  return routes;
}
