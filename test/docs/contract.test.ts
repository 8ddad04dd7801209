import { inspect } from "node:util";
import { schemas as asyncApiSchemas } from "@asyncapi/specs";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv";
import { afterAll, expect, it } from "vitest";
import { z } from "zod";
import { callApi } from "../../client/src/connection/public.ts";
import {
  CALLERS,
  COMMANDS,
  NAMES,
  ROUTE_GROUPS,
  ROUTES,
  SERVER_EVENTS,
  tableEvent,
} from "../../shared/src/contract/index.ts";
import { TABLE_SETTINGS, withDefaults } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { expectBlock } from "./generated.ts";

afterAll(cleanUp);

/** A schema by its name in the two documents, or else by its fields. */
function shapeOf(schema, without = []) {
  if (schema === null || typeof schema === "string") return schema ?? "";
  const name = NAMES.get(schema)?.id;
  if (name) return name;
  if (schema instanceof z.ZodArray) return `[${shapeOf(schema.element)}]`;
  if (schema instanceof z.ZodUnion) return schema.options.map((each) => shapeOf(each)).join(" or ");
  const fields = Object.entries(schema.shape).filter(
    ([key, each]) => !without.includes(key) && key !== "type" && each.def.innerType?.def.type !== "never",
  );
  const field = ([key, each]) =>
    key === "items"
      ? `items: ${shapeOf(each)}`
      : key + (each.def.type === "default" || each.def.type === "optional" ? "?" : "");
  return fields.length > 0 ? `{${fields.map(field).join(", ")}}` : "";
}

const code = (text) => text && `\`${text}\``;

function expectTable(label, headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  expectBlock("reference.md", label, lines.join("\n"));
}

it("lists who may call", () => {
  expectTable("callers", ["Who", "Sends as the bearer"], Object.entries(CALLERS));
});

it.each(Object.entries(ROUTE_GROUPS))("lists the routes for %s", (group, routes) => {
  const rows = Object.entries(routes).map(
    ([name, { who, query, body = null, answer, status, does, shortPath, idempotent }]) => [
      code(name.replace(" ", " /api")),
      who,
      [query && code(`?${Object.keys(query.shape).join("&")}`), code(shapeOf(body))].filter(Boolean).join(" "),
      [status, code(shapeOf(answer))].filter(Boolean).join(" "),
      [does, shortPath && `For \`main\`, also \`/api${shortPath}\`.`, idempotent && "Takes an `Idempotency-Key`."]
        .filter(Boolean)
        .join(" "),
    ],
  );
  expectTable(group, ["Route", "Who", "Takes", "Answers", "Notes"], rows);
});

it("lists the commands and the events", () => {
  const commands = (isAction) =>
    Object.entries(COMMANDS)
      .filter(([, { cost }]) => (cost === "action") === isAction)
      .map(([name, { who, takes, answers, does }]) => [
        code(name),
        who.replace("Or", " or ").toLowerCase(),
        code(shapeOf(takes, isAction ? ["id", "table", "round"] : [])),
        code(shapeOf(answers)),
        does,
      ]);
  expectTable("commands", ["Command", "Who", "Takes", "Answers", "Notes"], commands(false));
  expectTable("actions", ["Command", "Who", "Adds", "Answers", "Notes"], commands(true));
  const events = Object.entries(SERVER_EVENTS).map(([name, { carries, means }]) => [
    code(name),
    code(shapeOf(carries)),
    means,
  ]);
  expectTable("events", ["Event", "Carries", "Notes"], events);
  const inFrames = tableEvent.options.map((each) => [
    code(each.shape.type.value),
    code(shapeOf(each)),
    each.description,
  ]);
  expectTable("frames", ["`type`", "Fields", "Notes"], inFrames);
});

it("lists the table settings", () => {
  const rows = Object.entries(withDefaults({})).map(([name, value]) => [
    code(name),
    code(inspect(value, { breakLength: Infinity, compact: true }).replaceAll("'", '"')),
    TABLE_SETTINGS[name].means,
  ]);
  expectTable("settings", ["Setting", "Default for Mini", "Notes"], rows);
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
