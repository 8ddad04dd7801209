// `@baccarat/shared/lab`. It builds tables as it loads, so it is kept apart from what every page imports.
export * from "./random.ts";
export * from "./share.ts";
export * from "./simulation.ts";
export * from "./systems.ts";
