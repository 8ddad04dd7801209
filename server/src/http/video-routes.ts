import { MAIN, Refusal, roomOf } from "@baccarat/shared";
import * as schemas from "@baccarat/shared/schemas";
import { type Request, type Response, Router } from "express";
import { recognise } from "../access/players.ts";
import { checkDoorToWatch, unlessBarred } from "../rooms/guests.ts";
import { findOpenView } from "../rooms/table-reads.ts";
import { newId } from "../secrets.ts";
import type { Services } from "../services.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import { UNUSABLE_OFFER } from "../video/direct.ts";
import { linkHeaderOf } from "../video/ice-servers.ts";
import type { Protocol } from "../video/media-server.ts";
import type { Negotiated } from "../video/video.ts";
import { bearerOf } from "./requests.ts";

type TableRequest = Request<{ id: string }>;

function offerIn({ body }: Request): string {
  if (typeof body === "string" && body.startsWith("v=0")) return body;
  throw new Refusal(UNUSABLE_OFFER);
}

/** WHIP and WHEP. */
export function videoRoutes({ store, keys, video, addressOf }: Services): Router {
  const routes = Router();

  const admitPublisher = (request: TableRequest): Promise<void> =>
    keys.admitCamera(request.params.id, bearerOf(request), addressOf(request));
  /** Whoever may watch the table may see its picture. */
  const admitViewer = async (request: TableRequest): Promise<void> => {
    const room = roomOf((await findOpenView(store, request.params.id)).id);
    if (room === MAIN) return;
    const player = await recognise(store, bearerOf(request));
    if (player && unlessBarred(await readGuestOf(store, room, player.id))) return;
    const hasKey = bearerOf(request) && !player;
    await checkDoorToWatch(store, room, player?.id, hasKey ? () => admitPublisher(request) : null);
  };
  const nameIceServers = async (request: TableRequest, response: Response): Promise<void> => {
    for (const server of (await video.infoOf(request.params.id)).iceServers)
      response.append("Link", linkHeaderOf(server));
  };
  const answer = async (
    request: TableRequest,
    response: Response,
    protocol: Protocol,
    made: Negotiated,
  ): Promise<void> => {
    await nameIceServers(request, response);
    const resource = `/api/tables/${request.params.id}/${protocol}/${made.camera}/${made.session}`;
    response.status(201).location(resource).set("Content-Type", "application/sdp").end(made.sdp);
  };

  routes.get("/tables/:id/video", async (request, response) => {
    await admitViewer(request);
    response.json(await video.infoOf(request.params.id));
  });
  routes.post("/tables/:id/camera-key", async (request, response) => {
    await keys.admitDealer(request.params.id, bearerOf(request), addressOf(request));
    await findOpenView(store, request.params.id);
    response.json({ cameraKey: await keys.cameraKeyOf(request.params.id) });
  });

  routes.post("/tables/:id/whip", async (request, response) => {
    await admitPublisher(request);
    const { source = newId(), resume } = schemas.parse(schemas.whipQuery, request.query);
    const from = { source, takeOver: resume === undefined };
    await answer(request, response, "whip", await video.publish(request.params.id, offerIn(request), from));
  });
  routes.post("/tables/:id/whep", async (request, response) => {
    await admitViewer(request);
    await answer(request, response, "whep", await video.watch(request.params.id, offerIn(request)));
  });
  routes.delete("/tables/:id/whip/:camera/:session", async (request, response) => {
    await admitPublisher(request);
    const { camera, session } = schemas.parse(schemas.videoSession, request.params);
    await video.leave("whip", request.params.id, camera, session);
    response.end();
  });
  // Only its viewer knows a session's name.
  routes.delete("/tables/:id/whep/:camera/:session", async (request, response) => {
    const { camera, session } = schemas.parse(schemas.videoSession, request.params);
    await video.leave("whep", request.params.id, camera, session);
    response.end();
  });

  for (const protocol of ["whip", "whep"]) {
    routes.options<{ id: string }>(`/tables/:id/${protocol}`, async (request, response) => {
      await admitViewer(request);
      await nameIceServers(request, response);
      response.set("Accept-Post", "application/sdp").status(204).end();
    });
    // How the standards say that candidates cannot be trickled.
    routes.patch(`/tables/:id/${protocol}/:camera/:session`, (_request, response) => {
      response.set("Allow", "DELETE").status(405).end();
    });
  }

  return routes;
}
