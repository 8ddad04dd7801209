import { type ErrorBody, Refusal } from "@baccarat/shared";

/** The server answers within a second, so this is a link that has died or a server that hangs. */
const ANSWER_TIMEOUT_MS = 8_000;

export interface RequestOptions {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** A player's token, or the admin key. */
  bearer?: string | undefined;
  /** Sent as JSON, unless it is a file. */
  body?: unknown;
  /** An `Idempotency-Key`: requests that share one take effect once. */
  attempt?: string | undefined;
}

/** No answer came, or only part of one, so the server may or may not have acted. */
export function noAnswer(): Refusal {
  return new Refusal("unavailable", { kind: "link" });
}

/** Calls a route, and gives `read` the same time limit. Throws a `Refusal`: the server's, or `unavailable`. */
export async function callRoute<Body>(
  url: string,
  { method, bearer, body, attempt }: RequestOptions,
  read: (response: Response) => Body | Promise<Body>,
): Promise<Body> {
  const patience = new AbortController();
  const request = new Request(url, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(attempt && { "idempotency-key": attempt }),
      ...(body !== undefined && !(body instanceof Blob) && { "content-type": "application/json" }),
    },
    body: body === undefined ? null : body instanceof Blob ? body : JSON.stringify(body),
    signal: patience.signal,
  });
  const timer = setTimeout(() => patience.abort(), ANSWER_TIMEOUT_MS);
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

/** For the routes that answer JSON. */
export function request<Body>(url: string, options: RequestOptions = {}): Promise<Body> {
  return callRoute(url, options, (response) => response.json() as Promise<Body>);
}
