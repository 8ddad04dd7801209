import type { RequestOptions } from "../../connection/http.ts";

/** What every part of the host's page works with. */
export interface Host {
  key: string;
  /** The origin for links that other devices open. */
  origin: string;
  isReachable: boolean;
  /** Rises after each action. */
  version: number;
  /** Calls a route as the host, and has the page read everything again. */
  act: <Body>(
    method: NonNullable<RequestOptions["method"]>,
    route: string,
    body?: unknown,
    attempt?: string,
  ) => Promise<Body>;
}
