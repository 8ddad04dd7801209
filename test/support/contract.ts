import assert from "node:assert/strict";
import { COMMANDS, errorBody, ROUTES, SERVER_EVENTS } from "../../shared/src/contract/index.ts";

// The tests' clients hold every answer and event to the contract. A benchmark must not pay for that.
const IS_ON = !!process.env.VITEST;

const PATTERNS = Object.entries(ROUTES).flatMap(([name, route]) => {
  const [method, path] = name.split(" ");
  return [path, route.shortPath]
    .filter(Boolean)
    .map((each) => [new RegExp(`^${method} /api${each.replace(/:\w+/g, "[^/]+")}$`), route]);
});

/** Parsing drops a field that is not declared, so one that is sent all the same shows as a difference. */
function hold(what, schema, value) {
  const { data, error } = schema.safeParse(value);
  assert.equal(error, undefined, `${what} breaks the contract: ${error?.message}`);
  assert.deepEqual(value, data, `${what} has more than the contract says`);
}

export function checkRouteAnswer(method, url, status, body) {
  if (!IS_ON || typeof body !== "object") return;
  const what = `${method} ${url.split("?")[0]}`;
  const [, route] = PATTERNS.find(([pattern]) => pattern.test(what)) ?? [];
  if (status >= 400) return hold(what, errorBody, body.error);
  if (!route) return;
  assert.equal(status, route.status ?? 200, `${what} answers another status than the contract's`);
  hold(what, route.answer, body);
}

export function checkCommandAnswer(name, { ok, ...fields }) {
  if (IS_ON) hold(name, ok ? COMMANDS[name].answers : errorBody, ok ? fields : fields.error);
}

export function checkEvent(name, payload) {
  if (IS_ON) hold(name, SERVER_EVENTS[name].carries, payload);
}
