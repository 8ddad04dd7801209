import {
  type AnswerOf,
  type BodyOf,
  type ErrorBody,
  type JsonRouteName,
  type ParamNames,
  type QueryOf,
  Refusal,
  type RouteName,
} from "@baccarat/shared";

/** The server answers within a second, so this is a link that has died or a server that hangs. */
const ANSWER_TIMEOUT_MS = 8_000;

interface Credentials {
  /** A player's token, or a key. */
  bearer?: string | undefined;
  /** Requests that share one take effect once. */
  idempotencyKey?: string | undefined;
}

/** Each parameter of a route's path by name, and its `query` if it takes one. */
type Address<Name extends RouteName> = Record<ParamNames<Name>, string | number> &
  ([QueryOf<Name>] extends [never] ? unknown : { query?: Partial<QueryOf<Name>> });

/** What a route is called with. A `body` is sent as JSON, unless it is a `Blob`. */
export type Input<Name extends RouteName> = Address<Name> &
  ([BodyOf<Name>] extends [never] ? unknown : { body: BodyOf<Name> }) &
  Credentials;

let ownServer = "";

/** @internal What a call that names no server goes to. */
export function setOwnServer(url: string): void {
  ownServer = url;
}

/** @internal No answer came, or only part of one, so the server may or may not have acted. */
export function noAnswer(): Refusal {
  return new Refusal("unavailable", { kind: "link" });
}

/** @internal A route's name is its method and its path, so a page needs no table of them. */
export function pathOf<Name extends RouteName>(name: Name, address: Address<Name>): string {
  const { query = {} } = address as { query?: object };
  const path = name
    .replace(/^\w+ /, "/api")
    .replace(/:(\w+)/g, (_, param: ParamNames<Name>) => encodeURIComponent(address[param]));
  const search = String(new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)));
  return search ? `${path}?${search}` : path;
}

/** @internal Calls any route, and gives `read` the same time limit. Throws a `Refusal`: the server's, or `unavailable`. */
export async function fetchRoute<Name extends RouteName, Read>(
  name: Name,
  input: Input<Name>,
  read: (response: Response) => Read | Promise<Read>,
  server = "",
): Promise<Read> {
  const { body, bearer, idempotencyKey } = input as Credentials & { body?: unknown };
  const path = pathOf(name, input);
  const isJson = body !== undefined && !(body instanceof Blob);
  const timeout = new AbortController();
  const request = new Request((server || ownServer).replace(/\/+$/, "") + path, {
    method: name.slice(0, name.indexOf(" ")),
    headers: {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
      ...(isJson && { "content-type": "application/json" }),
    },
    body: isJson ? JSON.stringify(body) : (body ?? null),
    signal: timeout.signal,
  });
  const timer = setTimeout(() => timeout.abort(), ANSWER_TIMEOUT_MS);
  let error: ErrorBody | undefined;
  try {
    const response = await fetch(request);
    if (response.ok) return await read(response);
    ({ error } = (await response.json()) as { error?: ErrorBody });
  } catch {
    // A lost link, a truncated body, or the page of a proxy whose servers are down.
  } finally {
    clearTimeout(timer);
  }
  throw error ? new Refusal({ ok: false, error }) : noAnswer();
}

/** Calls a route of the server at this address, by default the page's own. Throws a `Refusal`. */
export function callApi<Name extends JsonRouteName>(
  name: Name,
  input: Input<Name>,
  server = "",
): Promise<AnswerOf<Name>> {
  return fetchRoute(name, input, (response) => response.json() as Promise<AnswerOf<Name>>, server);
}

/** Makes a guest with the starting balance. Keep the token: it is not shown again. */
export function createPlayer(
  server: string,
  name: string,
  options: { bot?: boolean } = {},
): Promise<AnswerOf<"POST /players">> {
  return callApi("POST /players", { body: { name, ...options } }, server);
}
