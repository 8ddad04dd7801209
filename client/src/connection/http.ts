import { type ErrorBody, type Identity, Refusal } from "@baccarat/shared";

export interface RequestOptions {
  method?: "GET" | "POST" | "PATCH" | "DELETE";
  /** A player's token, or the admin key. */
  bearer?: string | undefined;
  body?: unknown;
}

/** Calls a route and returns the response. Throws a `Refusal` with the server's error, or `unavailable`. */
export async function fetchRoute(url: string, { method, bearer, body }: RequestOptions = {}): Promise<Response> {
  const request = new Request(url, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(body !== undefined && { "content-type": "application/json" }),
    },
    body: body === undefined ? null : JSON.stringify(body),
  });
  const response = await fetch(request).catch(() => null);
  if (response?.ok) return response;
  // A proxy whose servers are down answers with a page of its own.
  const answer = (await response?.json().catch(() => null)) as { error?: ErrorBody } | null | undefined;
  throw answer?.error ? new Refusal({ ok: false, error: answer.error }) : new Refusal("unavailable");
}

/** Like `fetchRoute`, for the routes that answer JSON. */
export async function request<Body>(url: string, options?: RequestOptions): Promise<Body> {
  return (await (await fetchRoute(url, options)).json()) as Body;
}

/** Makes a guest with the starting balance. Keep the token: it is not shown again. */
export function createPlayer(server: string, name: string, options: { bot?: boolean } = {}): Promise<Identity> {
  return request(new URL("/api/players", server).href, { body: { name, ...options } });
}
