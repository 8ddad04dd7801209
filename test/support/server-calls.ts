import pTimeout from "p-timeout";
import { TableConnection } from "../../client/src/connection/public.ts";
import { checkRouteAnswer } from "./contract.ts";
import { onCleanUp } from "./processes.ts";

export const ADMIN_KEY = "an-admin-key-for-tests";

export function flagsOf({ data, redis, redisCluster }) {
  return redisCluster ? ["--redis-cluster", redisCluster] : redis ? ["--redis", redis] : ["--data", data];
}

/** So that a wait which never ends says what it was for, and what the table had come to instead. */
function limitWaits(connection) {
  const until = connection.until.bind(connection);
  connection.until = (test) => {
    const error = new Error();
    const fallback = () => {
      const { status, view } = connection.state;
      throw Object.assign(error, { message: `Still waiting for ${test}, ${status}, in ${JSON.stringify(view)}` });
    };
    return pTimeout(until(test), { milliseconds: 80_000, fallback });
  };
}

/** Gives a server, which has its store's `location` and will have a `url`, the calls that tests make on it. */
export function withCalls(server) {
  return Object.assign(server, {
    adminKey: ADMIN_KEY,
    storeFlags: flagsOf(server.location),
    /** Answers `{status, body, headers}` whatever the status. */
    async call(method, path, { bearer, body, headers } = {}) {
      const response = await fetch(server.url + path, {
        method,
        headers: {
          "content-type": "application/json",
          ...(bearer && { authorization: `Bearer ${bearer}` }),
          ...headers,
        },
        body: body === undefined ? null : JSON.stringify(body),
      });
      const isJson = response.headers.get("content-type")?.includes("json");
      const answer = await (isJson ? response.json() : response.text());
      if (!server.isReleased) checkRouteAnswer(method, path, response.status, answer);
      return { status: response.status, headers: response.headers, body: answer };
    },
    /** Answers the body, and throws on a refusal. */
    async ok(method, path, options) {
      const { status, body } = await server.call(method, path, options);
      if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      return body;
    },
    admin: (method, path, body) => server.ok(method, path, { bearer: ADMIN_KEY, body }),
    newPlayer: (name = "Guest") => server.ok("POST", "/api/players", { body: { name } }),
    /** A player who has entered the public lobby, and so is in its standings. */
    async newLobbyGuest(name) {
      const player = await server.newPlayer(name);
      await server.ok("POST", "/api/rooms/main/guests", { bearer: player.token });
      return player;
    },
    /** Answers `{id, dealerKey}`. The table starts in `shuffling`. */
    newTable: (spec = {}) => server.admin("POST", "/api/tables", { name: "Test table", ...spec }),
    view: (table) => server.ok("GET", `/api/tables/${table}`),
    me: ({ token }) => server.ok("GET", "/api/me", { bearer: token }),
    /** A live `TableConnection`; `options` are its own. */
    async connect(table, role, options = {}) {
      const connection = new TableConnection({ url: server.url, table, role, ...options });
      onCleanUp(() => connection.close());
      if (process.env.VITEST) limitWaits(connection);
      await connection.until();
      return connection;
    },
  });
}
