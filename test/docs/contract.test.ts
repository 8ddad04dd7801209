import { inspect } from "node:util";
import { schemas as asyncApiSchemas } from "@asyncapi/specs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv";
import { afterAll, expect, it } from "vitest";
import { callApi } from "../../client/src/connection/public.ts";
import { CALLERS, COMMANDS, ROUTE_GROUPS, ROUTES, SERVER_EVENTS } from "../../shared/src/contract/index.ts";
import { ERROR_TEXTS, policyOf, TABLE_SETTINGS, withDefaults } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { code, expectBlock, expectTable } from "./generated.ts";
import { jsonOf, NAMED, shapeOf } from "./schema-text.ts";

afterAll(cleanUp);

const paragraphs = (...parts) => parts.flat().filter(Boolean).join("\n\n");

/** For a schema, a media type or nothing. */
function part(label, schema) {
  if (!schema) return "";
  return typeof schema === "string" ? `${label}: ${code(schema)}.` : shapeOf(label, jsonOf(schema));
}

it("lists who may call", () => {
  expectTable("http-api.md", "callers", ["Caller", "Sends"], Object.entries(CALLERS));
});

it.each(Object.entries(ROUTE_GROUPS))("lists the routes for %s", (group, routes) => {
  const entries = Object.entries(routes).map(
    ([name, { who, query, body, answer, status, does, shortPath, needs, idempotent }]) => {
      const notes = [
        `Caller: [${who}](#who-may-call).`,
        shortPath && `For \`main\`, also at ${code(`/api${shortPath}`)}.`,
        needs && !policyOf("main")[needs] && "In `main`, it gets `not-in-main`.",
        idempotent && "Takes an [`Idempotency-Key`](#sending-a-request-twice).",
      ];
      return paragraphs(
        `### ${name.replace(" ", " /api")}`,
        does,
        notes.filter(Boolean).join(" "),
        part("Query", query),
        part("Body", body),
        part(status ? `Answer, with status ${status}` : "Answer", answer),
      );
    },
  );
  expectBlock("http-api.md", group, paragraphs(entries));
});

it("lists the commands and the events", () => {
  const commands = Object.entries(COMMANDS).map(([name, { who, takes, answers, does }]) =>
    paragraphs(
      `### ${name}`,
      does,
      `Sender: ${who.replace("Or", " or ").toLowerCase()}.`,
      part("Fields", takes),
      part("Answer", answers),
    ),
  );
  expectBlock("socket-api.md", "commands", paragraphs(commands));
  const events = Object.entries(SERVER_EVENTS).map(([name, { means, carries, answer }]) =>
    paragraphs(`### ${name}`, means, part("Fields", carries), part("Acknowledgement", answer)),
  );
  expectBlock("socket-api.md", "events", paragraphs(events));
});

it("lists the objects that those name, and what a frame holds", () => {
  const { TableEvent, ...named } = NAMED;
  const objects = Object.keys(named)
    .sort()
    .map((name) => {
      const json = named[name];
      return paragraphs(
        `### ${name}`,
        json.description,
        shapeOf(json.enum ? "One of" : json.propertyNames ? "Type" : "Fields", json),
      );
    });
  expectBlock("objects.md", "objects", paragraphs(objects));

  const rows = TableEvent.oneOf.map(({ description, properties: { type, ...fields }, required }) => [
    code(type.const),
    Object.keys(fields)
      .map((name) => code(required.includes(name) ? name : `${name}?`))
      .join(", "),
    description,
  ]);
  expectTable("objects.md", "frames", ["`type`", "Fields", "Means"], rows);
});

it("lists a table's defaults", () => {
  const rows = Object.entries(withDefaults({})).map(([name, value]) => [
    code(name),
    code(inspect(value, { breakLength: Infinity, compact: true }).replaceAll("'", '"')),
  ]);
  expectTable("objects.md", "defaults", ["Setting", "Default"], rows);
});

it("lists every error", () => {
  const rows = Object.entries(ERROR_TEXTS).map(([name, text]) => [
    code(name),
    text.replace(/\{\{(\w+).*?\}\}/g, "{$1}"),
  ]);
  expectTable("objects.md", "errors", ["Code", "Message"], rows);
});

it("serves documents that the public schemas of OpenAPI and AsyncAPI accept", async () => {
  const { url } = await embedServer();
  const openApi = await callApi("GET /openapi.json", {}, url);
  const validator = new Validator();
  expect([await validator.validate(structuredClone(openApi)), validator.version]).toEqual([{ valid: true }, "3.1"]);
  const operations = Object.values(openApi.paths).flatMap(Object.values);
  expect(operations).toHaveLength(Object.values(ROUTES).flatMap(({ shortPath }) => (shortPath ? [1, 2] : [1])).length);
  expect(operations.filter(({ security }) => !Array.isArray(security))).toEqual([]);
  expect(
    ["/api/info", "/api/tables/{table}", "/api/admin/log"].map((path) => openApi.paths[path].get.security[0]),
  ).toEqual([undefined, {}, { adminKey: [] }]);
  expect(openApi.components.schemas.TableSpec.properties.limits.description).toBe(TABLE_SETTINGS.limits.means);

  const asyncApi = await callApi("GET /asyncapi.json", {}, url);
  const ajv = new Ajv({ strict: false, validateFormats: false, meta: false, validateSchema: false });
  const validate = ajv.compile(asyncApiSchemas["3.0.0"]);
  expect([validate(asyncApi), validate.errors]).toEqual([true, null]);
  expect(validate({ ...asyncApi, operations: { wrong: { action: "shout" } } })).toBe(false);
  for (const document of [openApi, asyncApi]) {
    const targets = [...JSON.stringify(document).matchAll(/"\$ref":"#\/(.*?)"/g)].map(([, path]) => path);
    expect(targets.filter((path) => !path.split("/").reduce((found, key) => found?.[key], document))).toEqual([]);
  }
});
