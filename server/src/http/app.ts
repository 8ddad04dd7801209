import { join } from "node:path";
import { MAIN, MAX_LOGO_BYTES, MAX_OFFER_BYTES, Refusal, type RoomOpeners } from "@baccarat/shared";
import compression from "compression";
import express, { type Express, type Router } from "express";
import helmet from "helmet";
import { Gauge } from "prom-client";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import type { PublicAddress } from "../reach.ts";
import type { Services } from "../services.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { adminOnly, adminRoutes } from "./admin-routes.ts";
import { chargeRequests, paceRequests } from "./charges.ts";
import { contestRoutes } from "./contest-routes.ts";
import { answerErrors } from "./errors.ts";
import { guestRoutes } from "./guest-routes.ts";
import { hostRoutes } from "./host-routes.ts";
import { keptRoutes } from "./kept-routes.ts";
import { playerRoutes } from "./player-routes.ts";
import { publicRoutes } from "./public-routes.ts";
import { roomRoutes } from "./room-routes.ts";
import { videoCors, videoRoutes } from "./video-routes.ts";

const PAGES = [
  "/",
  "/tables/:id",
  "/tables/:id/dealer",
  "/tables/:id/display",
  "/tables/:id/camera",
  "/several",
  "/admin",
  "/learn",
  "/learn/:part",
  "/claim",
  "/r/:room",
  "/r/:room/host",
  "/r/:room/display",
  "/r/:room/poster",
  "/r/:room/cards",
];

// Not Helmet's defaults: `upgrade-insecure-requests` would break the pages for guests on a home network.
const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'", "data:", "blob:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'self'"],
};

export interface Site {
  /** The built web client. */
  webRoot: string;
  publicAddress: PublicAddress;
  rooms: RoomOpeners;
}

function api(services: Services, site: Site): Router {
  const routes = express.Router();
  routes.use((_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });
  routes.use(videoCors(), paceRequests(services));
  routes.put("/rooms/:room/logo", express.raw({ limit: MAX_LOGO_BYTES, type: () => true }));
  routes.post(["/tables/:id/whip", "/tables/:id/whep"], express.text({ limit: MAX_OFFER_BYTES, type: () => true }));
  // Whatever the declared type, since `curl -d` calls JSON a form. No POST reads a cookie, so other sites gain nothing.
  routes.use(express.json({ limit: MAX_MESSAGE_BYTES, type: () => true }));
  routes.use(
    chargeRequests(),
    publicRoutes(services, () => site.publicAddress.url, site.rooms),
    playerRoutes(services),
    keptRoutes(services),
    roomRoutes(services, site.rooms),
    hostRoutes(services),
    guestRoutes(services),
    contestRoutes(services),
    videoRoutes(services),
    adminRoutes(services, site.publicAddress),
  );
  routes.use(() => {
    throw new Refusal("not-found", { what: "route" });
  });
  return routes;
}

function probes(services: Services): Router {
  const { store, node, limits, telemetry } = services;
  const routes = express.Router();
  const help = "What addresses have been charged for storage";
  const charged = new Gauge({ name: "baccarat_charged_bytes", help, registers: [telemetry.registry] });
  routes.get("/healthz", (_request, response) => {
    response.json({ ok: true });
  });
  routes.get("/readyz", async (_request, response) => {
    if (!node.isAvailable) throw new Refusal("unavailable");
    await readSettings(store, MAIN);
    response.json({ ok: true });
  });
  routes.get("/metrics", adminOnly(services), async (_request, response) => {
    charged.set(limits.costs?.bytes.charged ?? 0);
    response.type(telemetry.registry.contentType).send(await telemetry.registry.metrics());
  });
  return routes;
}

function pages({ webRoot }: Site): Router {
  const routes = express.Router();
  const shell = { root: webRoot, headers: { "Cache-Control": "no-cache" } };
  routes.use("/assets", express.static(join(webRoot, "assets"), { immutable: true, maxAge: "1y" }));
  routes.use(express.static(webRoot, { index: false }));
  routes.get(PAGES, (_request, response) => response.sendFile("index.html", shell));
  // The client has a page that says what to do about a wrong link.
  routes.use((_request, response) => response.status(404).sendFile("index.html", shell));
  return routes;
}

export function createApp(services: Services, site: Site): Express {
  return express()
    .use(
      helmet({
        contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
        // HTTPS is the proxy's business, and over plain HTTP browsers log errors for the other two.
        strictTransportSecurity: false,
        crossOriginOpenerPolicy: false,
        originAgentCluster: false,
        // Only Internet Explorer 8 and Flash read these, and they weigh on every response.
        xDownloadOptions: false,
        xPermittedCrossDomainPolicies: false,
      }),
    )
    .use(compression())
    .use("/api", api(services, site))
    .use(probes(services), paceRequests(services), pages(site))
    .use(answerErrors(services.telemetry));
}
