import type { z } from "zod";
import { CONTEST_ROUTES } from "./routes/contests.ts";
import { EMBEDDING_ROUTES } from "./routes/embedding.ts";
import { GUEST_ROUTES } from "./routes/guests.ts";
import { ROOM_ROUTES } from "./routes/rooms.ts";
import { SITE_ROUTES } from "./routes/site.ts";
import { TABLE_ROUTES } from "./routes/tables.ts";

export const ROUTE_GROUPS = {
  site: SITE_ROUTES,
  rooms: ROOM_ROUTES,
  tables: TABLE_ROUTES,
  guests: GUEST_ROUTES,
  contests: CONTEST_ROUTES,
  embedding: EMBEDDING_ROUTES,
};
export const ROUTES = {
  ...SITE_ROUTES,
  ...ROOM_ROUTES,
  ...TABLE_ROUTES,
  ...GUEST_ROUTES,
  ...CONTEST_ROUTES,
  ...EMBEDDING_ROUTES,
};

export type Routes = typeof ROUTES;
export type RouteName = keyof Routes;

export type ParamNames<Name> = Name extends `${string}:${infer Rest}`
  ? Rest extends `${infer Param}/${infer More}`
    ? Param | ParamNames<More>
    : Rest
  : never;

export type QueryOf<Name extends RouteName> = Routes[Name] extends { query: infer Query } ? z.output<Query> : never;

/** As it is sent. */
export type BodyOf<Name extends RouteName> = Routes[Name] extends { body: infer Body }
  ? Body extends z.ZodType
    ? z.input<Body>
    : object
  : never;

export type AnswerOf<Name extends RouteName> = Name extends RouteName ? z.output<Routes[Name]["answer"]> : never;

/** Those that answer JSON. */
export type JsonRouteName = { [Name in RouteName]: Routes[Name]["answer"] extends z.ZodType ? Name : never }[RouteName];
