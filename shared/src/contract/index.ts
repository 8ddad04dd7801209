// Every route, command and event, with its schemas. A separate entry point, so that pages do not download zod.
export * from "./commands.ts";
export { externalId, idempotencyKey, parse, shoeRecordFile, videoSession, wholeChips } from "./inputs.ts";
export * from "./route.ts";
export * from "./routes.ts";
export { NAMES } from "./values.ts";
