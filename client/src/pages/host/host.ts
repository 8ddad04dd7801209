import type { RequestOptions } from "../../connection/http.ts";

/** What every part of the host's page works with. */
export interface Host {
  room: string;
  key: string;
  wallKey: string | null;
  /** The origin for links that other devices open. */
  origin: string;
  isReachable: boolean;
  /** Rises after each action, and when the server says that something has changed. */
  version: number;
  /** The address of one of the room's routes. */
  route: (path?: string) => string;
  /** Calls a route as the host, and has the page read everything again. */
  act: <Body>(
    method: NonNullable<RequestOptions["method"]>,
    route: string,
    body?: unknown,
    attempt?: string,
  ) => Promise<Body>;
}
