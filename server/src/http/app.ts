import { Refusal } from "@baccarat/shared";
import compression from "compression";
import express, { type Express, type Router } from "express";
import helmet from "helmet";
import { Gauge } from "prom-client";
import type { Services } from "../services.ts";
import { admit } from "./access.ts";
import { paceReads } from "./charges.ts";
import { answerErrors } from "./errors.ts";
import { contestHandlers } from "./handlers/contests.ts";
import { embeddingHandlers } from "./handlers/embedding.ts";
import { guestHandlers } from "./handlers/guests.ts";
import { roomHandlers } from "./handlers/rooms.ts";
import { siteHandlers } from "./handlers/site.ts";
import { tableHandlers } from "./handlers/tables.ts";
import { roomsCors } from "./origins.ts";
import { pages, policyFramedBy } from "./pages.ts";
import { serveRoutes } from "./router.ts";
import { otherVideoMethods, VIDEO_PATHS, videoCors } from "./whip.ts";

function api(services: Services): Router {
  const routes = express.Router();
  routes.use((_request, response, next) => {
    response.set("Cache-Control", "no-store");
    next();
  });
  const handlers = {
    ...siteHandlers(services),
    ...roomHandlers(services),
    ...tableHandlers(services),
    ...guestHandlers(services),
    ...contestHandlers(services),
    ...embeddingHandlers(services),
  };
  routes.all(VIDEO_PATHS, videoCors);
  // Any site may speak WHIP and WHEP.
  const otherCors = roomsCors(services);
  routes.use((request, response, next) =>
    response.get("Access-Control-Allow-Origin") ? next() : otherCors(request, response, next),
  );
  routes.use(serveRoutes(services, handlers));
  routes.use(paceReads(services), otherVideoMethods(services), () => {
    throw new Refusal("not-found", { what: "route" });
  });
  return routes;
}

function probes(services: Services): Router {
  const { node, limits, telemetry } = services;
  const routes = express.Router();
  const help = "What addresses have been charged for storage";
  const charged = new Gauge({ name: "baccarat_charged_bytes", help, registers: [telemetry.registry] });
  routes.get("/healthz", (_request, response) => {
    response.json({ ok: true });
  });
  routes.get("/readyz", (_request, response) => {
    const { shards, lost } = node.health;
    if (lost === shards) throw new Refusal("unavailable");
    // A dead shard is lost to every node, so a balancer that dropped them for it would lose the other rooms too.
    response.json({ ok: true, ...(lost > 0 && { degraded: { shards, lost } }) });
  });
  routes.get("/metrics", async (request, response) => {
    await admit(services, "admin", request);
    charged.set(limits.costs?.bytes.charged ?? 0);
    response.type(telemetry.registry.contentType).send(await telemetry.registry.metrics());
  });
  return routes;
}

export function createApp(services: Services, webRoot: string): Express {
  return express()
    .use(
      helmet({
        contentSecurityPolicy: policyFramedBy([]),
        xFrameOptions: { action: "deny" },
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
    .use("/api", api(services))
    .use(probes(services), paceReads(services), pages(services, webRoot))
    .use(answerErrors(services.telemetry));
}
