import {
  CALLERS,
  type Caller,
  COMMANDS,
  errorBody,
  type Media,
  NAMES,
  ROUTES,
  type Route,
  SERVER_EVENTS,
  type ServerEvent,
} from "@baccarat/shared/contract";
import { z } from "zod";
import { version } from "../../../package.json";

type Json = Record<string, unknown>;

const INFO = {
  title: "Baccarat Table",
  version,
  description: "Amounts are hundredths of a chip, and times Unix milliseconds. Ignore fields that you do not know.",
};

/** Turns schemas into JSON Schema, and gathers the named ones for the document's `components`. */
class Schemas {
  readonly named: Json = {};

  of(schema: z.ZodType): Json {
    const converted = z.toJSONSchema(z.object({ schema }), { io: "input", metadata: NAMES });
    const text = JSON.stringify(converted).replaceAll("#/$defs/", "#/components/schemas/");
    const { properties, $defs = {} } = JSON.parse(text) as {
      properties: { schema: Json };
      $defs?: Record<string, Json>;
    };
    for (const [name, { id: _id, ...definition }] of Object.entries($defs)) this.named[name] = definition;
    return properties.schema;
  }
}

const BEARERS = {
  token: "A player's token",
  adminKey: "The admin key",
  hostKey: "A room's host key",
  dealerKey: "A table's dealer key",
  cameraKey: "A table's camera key",
  wallKey: "A room's wall key",
};
const HOSTS = ["hostKey", "token", "adminKey"] as const;

/** Null stands for no bearer, which is enough while the room's door is open. */
const SECURITY: Record<Caller, readonly (keyof typeof BEARERS | null)[]> = {
  anyone: [],
  watcher: [null, "wallKey", "dealerKey", ...HOSTS],
  viewer: [null, "wallKey", "cameraKey", "dealerKey", ...HOSTS],
  player: ["token"],
  guest: ["token"],
  opener: ["token", "adminKey"],
  publisher: ["cameraKey", "dealerKey", ...HOSTS],
  dealer: ["dealerKey", ...HOSTS],
  host: HOSTS,
  admin: ["adminKey"],
};

function operationOf(schemas: Schemas, path: string, route: Route, who: Caller): Json {
  const content = (body: z.ZodType | Media): Json =>
    typeof body === "string" ? { [body]: {} } : { "application/json": { schema: schemas.of(body) } };
  const text = { type: "string" };
  const parameters = [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: "path", required: true, schema: text })),
    ...Object.entries(route.query?.shape ?? {}).map(([name, each]) => ({
      name,
      in: "query",
      schema: schemas.of(each),
    })),
    ...(route.idempotent ? [{ name: "Idempotency-Key", in: "header", schema: text }] : []),
  ];
  return {
    description: `${route.does}\n\n${CALLERS[who]}`,
    security: SECURITY[who].map((bearer) => (bearer ? { [bearer]: [] } : {})),
    parameters,
    ...(route.body && { requestBody: { content: content(route.body) } }),
    responses: {
      [route.status ?? 200]: { description: "Done", ...(route.answer && { content: content(route.answer) }) },
      default: { description: "Refused", content: content(z.object({ error: errorBody })) },
    },
  };
}

/** `base` is the path that the server is under. */
export function openApiDocument(base: string): Json & { openapi: string } {
  const schemas = new Schemas();
  const paths: Record<string, Json> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const [method, path] = name.split(" ") as [string, string];
    const add = (at: string, who: Caller): void => {
      // OpenAPI takes paths that differ only in their parameters' names for one.
      const named = at.replace("/admin/players/:guest", "/admin/players/:player");
      const key = `/api${named.replace(/:(\w+)/g, "{$1}")}`;
      paths[key] = { ...paths[key], [method.toLowerCase()]: operationOf(schemas, named, route, who) };
    };
    add(path, route.who);
    if (route.shortPath) add(route.shortPath, route.who === "host" ? "admin" : route.who);
  }
  const securitySchemes = Object.fromEntries(
    Object.entries(BEARERS).map(([name, description]) => [name, { type: "http", scheme: "bearer", description }]),
  );
  const servers = [{ url: base || "/" }];
  return { openapi: "3.1.0", info: INFO, servers, paths, components: { schemas: schemas.named, securitySchemes } };
}

/** From the server's side: it receives commands, and sends events. A reply is Socket.IO's acknowledgement. */
export function asyncApiDocument(base: string): Json & { asyncapi: string } {
  const schemas = new Schemas();
  const [messages, operations]: [Json, Json] = [{}, {}];
  const add = (action: string, name: string, description: string, payload: z.ZodType, reply?: z.ZodType): void => {
    const id = name.replace(":", "-");
    const channel = { $ref: "#/channels/socket" };
    const use = (key: string, message: Json): Json => {
      messages[key] = message;
      return { channel, messages: [{ $ref: `${channel.$ref}/messages/${key}` }] };
    };
    operations[id] = {
      action,
      description,
      ...use(id, { name, payload: schemas.of(payload) }),
      ...(reply && { reply: use(`${id}-answer`, { payload: schemas.of(reply) }) }),
    };
  };
  const refused = z.object({ ok: z.literal(false), error: errorBody });
  for (const [name, { does, takes, answers }] of Object.entries(COMMANDS)) {
    add("receive", name, does, takes, z.union([z.object({ ok: z.literal(true), ...answers.shape }), refused]));
  }
  for (const [name, { means, carries, answer }] of Object.entries<ServerEvent>(SERVER_EVENTS)) {
    add("send", name, means, carries, answer);
  }
  const socket = {
    address: `${base}/socket.io/`,
    description: "Socket.IO 4. A player connects with `auth: {token}`.",
    messages,
  };
  return { asyncapi: "3.0.0", info: INFO, channels: { socket }, operations, components: { schemas: schemas.named } };
}
