import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Framing, roomOf } from "@baccarat/shared";
import express, { type Response, Router } from "express";
import staticGzip from "express-static-gzip";
import { contentSecurityPolicy } from "helmet";
import { readOrigins } from "../access/embedding.ts";
import type { Services } from "../services.ts";
import { readSettings } from "../store/repositories/rooms.ts";
import { PAGES } from "./paths.ts";

// Not Helmet's defaults: `upgrade-insecure-requests` would break the pages for guests on a home network.
const DIRECTIVES = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'", "data:", "blob:"],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
};

/** Only a table's frame has any origins. From any other page, a link leads to the staff's with no new request. */
export function policyFramedBy(origins: string[]): { useDefaults: false; directives: Record<string, string[]> } {
  const frameAncestors = origins.length > 0 ? origins : ["'none'"];
  return { useDefaults: false, directives: { ...DIRECTIVES, frameAncestors } };
}

const EMBED_SCRIPT_HEADERS = {
  "Cache-Control": "public, max-age=300",
  "Cross-Origin-Resource-Policy": "cross-origin",
  "Access-Control-Allow-Origin": "*",
};

export function pages(services: Services, webRoot: string): Router {
  const base = services.publicAddress.path;
  /** The build names its files as `./…`, which would be wrong from any address but the lobby's. */
  const sendShell = async (response: Response, framing?: Framing): Promise<void> => {
    // Read each time, since a build beside a running server deletes the files that the old one names.
    const built = await readFile(join(webRoot, "index.html"), "utf8");
    const data = [
      base && ` data-base="${base}"`,
      framing && ` data-framing="${encodeURIComponent(JSON.stringify(framing))}"`,
    ];
    const shell = built.replaceAll('="./', `="${base}/`).replace("<html", `<html${data.join("")}`);
    response.set("Cache-Control", "no-cache").send(shell);
  };
  const routes = Router();
  const serveStatic = { immutable: true, maxAge: "1y", acceptRanges: false, lastModified: false };
  routes.use("/assets", staticGzip(join(webRoot, "assets"), { index: false, serveStatic }));
  routes.get("/embed.js", (_request, response) =>
    response.sendFile("embed.js", { root: webRoot, headers: EMBED_SCRIPT_HEADERS }),
  );
  routes.use(express.static(webRoot, { index: false, redirect: false }));
  routes.get(PAGES, (_request, response) => sendShell(response));
  routes.get("/tables/:id/frame", async (request, response) => {
    const table = request.params.id;
    const origins = await readOrigins(services, roomOf(table));
    const theme = origins.length > 0 ? (await readSettings(services.store, roomOf(table))).theme : {};
    contentSecurityPolicy(policyFramedBy(origins))(request, response, () => {});
    if (origins.length > 0) response.removeHeader("X-Frame-Options");
    await sendShell(response, { table, origins, theme });
  });
  // The client has a page that says what to do about a wrong link.
  routes.use((_request, response) => sendShell(response.status(404)));
  return routes;
}
