// The types that come from the schemas. Importing them loads nothing.
export type * from "./commands.ts";
export type * from "./contests.ts";
export type * from "./embedding.ts";
export type * from "./guests.ts";
export type * from "./heats.ts";
export type * from "./lobby.ts";
export type * from "./rooms.ts";
export type * from "./routes.ts";
export type * from "./settings.ts";
export type * from "./staff-log.ts";
export type * from "./tables.ts";
