import { type Command, Option } from "commander";
import type { StoreLocation } from "../store/open.ts";

export function withStoreOptions(command: Command): Command {
  return command
    .addOption(new Option("--data <dir>", "the folder of the embedded store").env("BACCARAT_DATA").default("data"))
    .addOption(new Option("--redis <url>", "use Redis in place of the embedded store").env("REDIS_URL"));
}

/** A flag outranks the environment, so a `REDIS_URL` left in the shell cannot redirect `--data`. */
export function storeLocationOf(command: Command): StoreLocation {
  const { data, redis } = command.opts<StoreLocation>();
  if (command.getOptionValueSource("data") !== "cli") return { data, redis };
  if (command.getOptionValueSource("redis") === "cli") console.error("warning: --redis is used, and --data is not");
  return command.getOptionValueSource("redis") === "cli" ? { data, redis } : { data };
}
