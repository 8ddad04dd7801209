import { promisify } from "node:util";
import { MAIN, MAX_LOGO_BYTES, MAX_OFFER_BYTES } from "@baccarat/shared";
import {
  type AnswerOf,
  type Media,
  type ParamNames,
  parse,
  type QueryOf,
  type ROUTE_GROUPS,
  ROUTES,
  type Route,
  type RouteName,
  type Routes,
  idempotencyKey as wellFormedKey,
} from "@baccarat/shared/contract";
import express, { type RequestHandler, type Response, Router } from "express";
import type { z } from "zod";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { requirePolicy } from "../rooms/refusals.ts";
import type { Services } from "../services.ts";
import type { StoredRoom } from "../store/records.ts";
import { type Admitted, admit, type RequestContext } from "./access.ts";
import { costOf, type Payer, pace } from "./charges.ts";

/** Writes an answer that is not one JSON value in memory. */
export type Send = (response: Response) => unknown;

type BodyOf<Declared> = Declared extends { body: infer Body }
  ? Body extends z.ZodType
    ? z.output<Body>
    : unknown
  : undefined;

/** A request whose caller has been let in, and whose input has been checked. */
interface Call<Name extends RouteName> extends RequestContext {
  params: Record<ParamNames<Name>, string>;
  query: QueryOf<Name>;
  body: BodyOf<Routes[Name]>;
  room: "room" extends ParamNames<Name> ? StoredRoom : null;
  idempotencyKey: Routes[Name] extends { idempotent: true } ? string | undefined : never;
  payer: Payer | null;
  response: Response;
}

type Output<Name extends RouteName> = Routes[Name]["answer"] extends Media
  ? Promise<Send>
  : Routes[Name]["answer"] extends null | z.ZodObject<Record<string, never>>
    ? Promise<void>
    : Promise<
        | AnswerOf<Name>
        | (AnswerOf<Name> extends unknown[] | { rounds: unknown[] } | { stages?: unknown; draws: unknown }
            ? Send
            : never)
      >;

type Handler<Name extends RouteName> = (call: Call<Name> & Admitted[Routes[Name]["who"]]) => Output<Name>;
export type Handlers<Group extends keyof typeof ROUTE_GROUPS> = {
  [Name in keyof (typeof ROUTE_GROUPS)[Group] & RouteName]: Handler<Name>;
};

// Whatever the declared type, since `curl -d` calls JSON a form. No POST reads a cookie, so other sites gain nothing.
const type = (): boolean => true;

function readerOf({ body }: Route): RequestHandler | undefined {
  if (body === "image/*") return express.raw({ limit: MAX_LOGO_BYTES, type });
  if (body === "application/sdp") return express.text({ limit: MAX_OFFER_BYTES, type });
  return body && express.json({ limit: MAX_MESSAGE_BYTES, type });
}

/** Serves the contract. Each request is paced, read, charged, admitted and checked before its handler sees it. */
export function serveRoutes(services: Services, handlers: { [Name in RouteName]: Handler<Name> }): Router {
  const router = Router();
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const [method, path] = name.split(" ") as [string, string];
    const handle = handlers[name as RouteName] as (call: object) => Promise<unknown>;
    const cost = costOf(method, route);
    const reader = readerOf(route);
    const paths = route.shortPath ? [path, route.shortPath] : path;
    router[method.toLowerCase() as "get"](paths, async (request, response) => {
      const payer = await pace(services, request, cost);
      if (reader && !response.destroyed) await promisify(reader)(request, response);
      await payer?.payForRequest(request, response, cost);
      // A request whose sender has hung up while it waited is not begun.
      if (response.destroyed) return;
      const params = request.params as { room?: string };
      const admitted = await admit(services, route.who, request, params.room ?? (route.shortPath && MAIN));
      if (route.needs && admitted.room) requirePolicy(admitted.room.id, route.needs);
      const query = route.query && parse(route.query, request.query);
      const body = typeof route.body === "object" ? parse(route.body, request.body ?? {}) : request.body;
      // A guessable key would make a guessable token, so it is ignored.
      const idempotencyKey = wellFormedKey.safeParse(request.headers["idempotency-key"]).data;
      const output = await handle({ ...admitted, params, query, body, idempotencyKey, payer, response });
      response.status(route.status ?? 200);
      if (typeof output === "function") await output(response);
      else if (route.answer) response.json(output ?? {});
      else response.end();
    });
  }
  return router;
}
