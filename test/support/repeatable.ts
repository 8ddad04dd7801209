import { randomBytes } from "node:crypto";

export const newKey = () => randomBytes(16).toString("hex");

/** A request that can be sent any number of times, to any node, with one key. */
export function repeatable(path, firstBody, { bearer, key = newKey() } = {}) {
  return (node, body = firstBody) => node.call("POST", path, { bearer, body, headers: { "idempotency-key": key } });
}
