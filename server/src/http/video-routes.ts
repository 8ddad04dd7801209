import { type IceServer, invalid, Refusal } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type ErrorRequestHandler, type Request, type Response, Router } from "express";
import { placeOf } from "../access/keys.ts";
import { isToken } from "../access/players.ts";
import { identify } from "../access/watchers.ts";
import { findOpenView } from "../rooms/table-reads.ts";
import { newId } from "../secrets.ts";
import type { Services } from "../services.ts";
import { linkHeaderOf } from "../video/ice-servers.ts";
import type { Protocol } from "../video/media-server.ts";
import { UNUSABLE_OFFER } from "../video/sdp.ts";
import type { Negotiated } from "../video/video.ts";
import type { Viewer } from "../video/viewers.ts";
import { bearerOf } from "./requests.ts";

type TableRequest = Request<{ id: string }>;

const SDP = "application/sdp";
const ENDPOINTS = ["/tables/:id/whip", "/tables/:id/whep"];
const SESSIONS = ENDPOINTS.map((endpoint) => `${endpoint}/:camera/:session`);
const NOT_SDP = invalid({ field: "", rule: "form", problem: `An offer's Content-Type must be ${SDP}` });

function offerIn({ body }: Request): string {
  if (typeof body === "string" && body.startsWith("v=0")) return body;
  throw new Refusal(UNUSABLE_OFFER);
}

function nameIceServers(response: Response, iceServers: IceServer[]): void {
  for (const server of iceServers) response.append("Link", linkHeaderOf(server));
}

function answer(request: TableRequest, response: Response, protocol: Protocol, made: Negotiated): void {
  nameIceServers(response, made.iceServers);
  response.status(201).location(`/api/tables/${request.params.id}/${protocol}/${made.camera}/${made.session}`);
  // FFmpeg cannot read an answer that comes in chunks.
  response.set({ "Content-Type": SDP, "Content-Length": Buffer.byteLength(made.sdp) }).end(made.sdp);
}

/** Lets any site's page speak WHIP and WHEP, which read no cookie. */
export function videoCors(): Router {
  return Router().all([...ENDPOINTS, ...SESSIONS], (request, response, next) => {
    response.set({
      "Access-Control-Allow-Origin": "*",
      "Access-Control-Expose-Headers": "Location, Link, Accept-Post, Retry-After",
    });
    if (request.method !== "OPTIONS") return next();
    response.set({
      "Access-Control-Allow-Methods": "GET, POST, PATCH, DELETE, OPTIONS",
      "Access-Control-Allow-Headers": "Authorization, Content-Type, If-Match",
    });
    next();
  });
}

const challenge: ErrorRequestHandler = (error: unknown, _request, response, next) => {
  if (error instanceof Refusal && error.error.code === "bad-key") response.set("WWW-Authenticate", "Bearer");
  next(error);
};

/** WHIP and WHEP. */
export function videoRoutes(services: Services): Router {
  const { store, keys, video, addressOf } = services;
  const routes = Router();

  const admitPublisher = (request: TableRequest): Promise<void> =>
    keys.admitCamera(request.params.id, bearerOf(request), addressOf(request));
  const viewerOf = async (request: TableRequest): Promise<Viewer> => {
    const { id } = await findOpenView(store, request.params.id);
    const bearer = bearerOf(request)?.trim();
    const watcher = await identify(services, placeOf(id), bearer, addressOf(request));
    // One who brought a key is told that it is the key, and stops trying it.
    const hasWrongKey = bearer && !isToken(bearer) && !watcher.keyHash && !watcher.isAdmin;
    return video.admit(id, watcher, request).catch((error: unknown) => {
      throw hasWrongKey && error instanceof Refusal ? new Refusal("bad-key") : error;
    });
  };

  routes.get("/tables/:id/video", async (request, response) => {
    response.json(await video.infoFor(request.params.id, await viewerOf(request)));
  });
  routes.post("/tables/:id/video", async (request, response) => {
    await admitPublisher(request);
    await findOpenView(store, request.params.id);
    response.json(await video.infoToSend(request.params.id));
  });
  routes.post("/tables/:id/camera-key", async (request, response) => {
    await keys.admitDealer(request.params.id, bearerOf(request), addressOf(request));
    await findOpenView(store, request.params.id);
    response.json({ cameraKey: await keys.cameraKeyOf(request.params.id) });
  });

  routes.post("/tables/:id/whip", async (request, response) => {
    await admitPublisher(request);
    if (request.is(SDP) === false)
      return void response.status(415).set("Accept-Post", SDP).json({ error: NOT_SDP.error });
    const { source = newId(), resume } = schemas.parse(schemas.whipQuery, request.query);
    const from = { source, takeOver: resume === undefined, checkKey: () => admitPublisher(request) };
    answer(request, response, "whip", await video.publish(request.params.id, offerIn(request), from));
  });
  routes.post("/tables/:id/whep", async (request, response) => {
    const viewer = await viewerOf(request);
    answer(request, response, "whep", await video.watch(request.params.id, offerIn(request), viewer));
  });
  routes.delete("/tables/:id/whip/:camera/:session", async (request, response) => {
    await admitPublisher(request);
    const { camera, session } = schemas.parse(schemas.videoSession, request.params);
    await video.stopPublishing(request.params.id, camera, session);
    response.end();
  });
  // Only its viewer knows a session's name.
  routes.delete("/tables/:id/whep/:camera/:session", async (request, response) => {
    const { camera, session } = schemas.parse(schemas.videoSession, request.params);
    await video.stopWatching(request.params.id, camera, session);
    response.end();
  });

  routes.options<{ id: string }>(ENDPOINTS, async (request, response) => {
    // A browser's preflight carries no key, and must pass whatever the door.
    if (!request.get("Access-Control-Request-Method"))
      nameIceServers(response, (await video.infoFor(request.params.id, await viewerOf(request))).iceServers);
    response.set("Accept-Post", SDP).status(204).end();
  });
  routes.options(SESSIONS, (_request, response) => {
    response.status(204).end();
  });
  routes.get([...ENDPOINTS, ...SESSIONS], (_request, response) => {
    response.status(204).end();
  });
  // For PATCH, this is how the standards say that candidates cannot be trickled.
  routes.all(SESSIONS, (_request, response) => {
    response.set("Allow", "GET, DELETE, OPTIONS").status(405).end();
  });
  routes.all(ENDPOINTS, (_request, response) => {
    response.set("Allow", "GET, POST, OPTIONS").status(405).end();
  });

  return routes.use(challenge);
}
