import type { AnswerOf, BodyOf, JsonRouteName, ParamNames, QueryOf, RouteName } from "@baccarat/shared";
import { type RequestOptions, request } from "./http.ts";

/** What a route is called with: each parameter of its path by name, and its `query` and `body` if it takes them. */
export type Input<Name extends RouteName> = Record<ParamNames<Name>, string | number> &
  ([QueryOf<Name>] extends [never] ? unknown : { query?: Partial<QueryOf<Name>> }) &
  ([BodyOf<Name>] extends [never] ? unknown : { body: BodyOf<Name> }) & {
    /** A player's token, or a key. */
    bearer?: string | undefined;
    /** Requests that share one take effect once. */
    idempotencyKey?: string | undefined;
  };

/** A route's name is its method and its path, so a page needs no table of them. */
export function requestOf<Name extends RouteName>(name: Name, input: Input<Name>): [path: string, RequestOptions] {
  const [method, pattern] = name.split(" ") as [NonNullable<RequestOptions["method"]>, string];
  const { query = {}, body, bearer, idempotencyKey } = input as Input<"GET /info"> & { query?: object; body?: unknown };
  const path = pattern.replace(/:(\w+)/g, (_, param: ParamNames<Name>) => encodeURIComponent(input[param]));
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  return [`/api${path}${`?${search}`.replace(/^\?$/, "")}`, { method, body, bearer, attempt: idempotencyKey }];
}

/** Calls a route of the server at this origin, by default the page's own. Throws a `Refusal`. */
export function callApi<Name extends JsonRouteName>(
  name: Name,
  input: Input<Name>,
  server = "",
): Promise<AnswerOf<Name>> {
  const [path, options] = requestOf(name, input);
  return request(server ? new URL(path, server).href : path, options);
}

/** Makes a guest with the starting balance. Keep the token: it is not shown again. */
export function createPlayer(
  server: string,
  name: string,
  options: { bot?: boolean } = {},
): Promise<AnswerOf<"POST /players">> {
  return callApi("POST /players", { body: { name, ...options } }, server);
}
