import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { endTime } from "../../shared/src/contract/contests.ts";
import { COMMANDS, NAMES, ROUTES, SERVER_EVENTS } from "../../shared/src/contract/index.ts";
import { hundredths } from "../../shared/src/contract/inputs.ts";
import { amount, time } from "../../shared/src/contract/values.ts";
import { code } from "./generated.ts";

// Writes the contract's schemas as Markdown, from the JSON Schema that OpenAPI and AsyncAPI are given.

const UNITS = new Map([
  [amount, "amount"],
  [hundredths, "amount"],
  [time, "time"],
  [endTime, "time"],
]);

/** Returns the schema as `json`, and as `named` the named ones that it uses. */
function convert(schema) {
  const override = ({ zodSchema, jsonSchema }) => {
    for (let each = zodSchema; each; each = each._zod.parent) if (UNITS.has(each)) jsonSchema.unit = UNITS.get(each);
  };
  const { properties, $defs = {} } = z.toJSONSchema(z.object({ schema }), { io: "input", metadata: NAMES, override });
  return { json: properties.schema, named: $defs };
}

const SCHEMAS = [ROUTES, COMMANDS, SERVER_EVENTS]
  .flatMap(Object.values)
  .flatMap(Object.values)
  .filter((each) => each instanceof z.ZodType);

/** Every named schema that a route, a command or an event uses. */
export const NAMED = convert(z.tuple(SCHEMAS)).named;

export const jsonOf = (schema) => convert(schema).json;

const linkTo = (name) => `[${name}](objects.md#${name.toLowerCase()})`;
const figure = (value) => value.toLocaleString("en");
const choicesOf = (json) => json.anyOf ?? json.oneOf;

function boundsOf({ minimum, maximum, maxLength, maxItems, unit }) {
  if (maxLength) return ` of up to ${figure(maxLength)} characters`;
  if (maxItems) return `, at most ${figure(maxItems)}`;
  if (unit) return "";
  if (maximum < Number.MAX_SAFE_INTEGER) return `, ${figure(minimum)} to ${figure(maximum)}`;
  return minimum > 0 ? ` from ${figure(minimum)}` : "";
}

function typeOf(json) {
  const name = json.$ref?.split("/").at(-1);
  if (name) return linkTo(name);
  if ("const" in json) return code(json.const);
  if (json.enum) return json.enum.map(code).join(", ");
  if (choicesOf(json)) return [...new Set(choicesOf(json).map(typeOf))].join(" or ");
  if (json.type === "array") return `list of ${typeOf(json.items)}${boundsOf(json)}`;
  if (json.propertyNames) return `map of ${typeOf(json.propertyNames)} to ${typeOf(json.additionalProperties)}`;
  const fallback = "default" in json ? `, ${json.default} by default` : "";
  return (json.unit ?? [json.type ?? "anything"].flat().join(" or ")) + boundsOf(json) + fallback;
}

const indented = (lines) => lines.map((line) => line && `  ${line}`);

const isRequired = (json, field) => !!json.required?.includes(field);

/** The largest named object whose fields this one repeats, so that the manual lists them once. */
function baseOf(json) {
  const repeats = (base, fields) =>
    base !== json &&
    fields.length > 3 &&
    fields.every((field) => isDeepStrictEqual(base.properties[field], json.properties?.[field])) &&
    fields.every((field) => isRequired(base, field) || !isRequired(json, field));
  return Object.entries(NAMED)
    .map(([name, base]) => ({ name, base, fields: Object.keys(base.properties ?? {}) }))
    .filter(({ base, fields }) => repeats(base, fields))
    .sort((one, other) => other.fields.length - one.fields.length)[0];
}

/** The lines of a list of the fields in a value, and in the unnamed objects inside it. */
function fieldsOf(json) {
  if (json.items || json.propertyNames) return fieldsOf(json.items ?? json.additionalProperties);
  if (choicesOf(json)) {
    const choices = choicesOf(json).filter(({ type }) => type !== "null");
    if (choices.length < 2 || choices.every((each) => fieldsOf(each).length === 0)) return choices.flatMap(fieldsOf);
    return choices.flatMap((each, place) => [
      `- ${place === 0 ? "Either" : "Or"}${each.$ref ? ` ${typeOf(each)}` : ":"}`,
      ...indented(fieldsOf(each)),
    ]);
  }
  const { name, base, fields = [] } = baseOf(json) ?? {};
  const isWhole = fields.every((field) => isRequired(json, field) === isRequired(base, field));
  const own = Object.entries(json.properties ?? {})
    .filter(([field, { not }]) => !fields.includes(field) && !not)
    .flatMap(([field, value]) => {
      const label = code(isRequired(json, field) ? field : `${field}?`);
      const [first, ...more] = (value.description ?? "").split("\n").filter(Boolean);
      return [`- ${label} (${typeOf(value)})${first ? `: ${first}` : ""}`, ...indented([...more, ...fieldsOf(value)])];
    });
  return name ? [`- ${isWhole ? "All" : "Any of"} the fields of ${linkTo(name)}`, ...own] : own;
}

/** A paragraph such as "Answer:" with the fields under it, or nothing for an empty value. */
export function shapeOf(label, json) {
  const fields = fieldsOf(json);
  const type = typeOf(json);
  if (fields.length === 0) return type === "object" ? "" : `${label}: ${type}.`;
  return `${label}${json.items ? ", a list" : ""}:\n\n${fields.join("\n")}`;
}
