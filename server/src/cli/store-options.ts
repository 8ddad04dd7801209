import { type Command, Option } from "commander";
import type { StoreLocation } from "../store/open.ts";
import { wholeNumber } from "./arguments.ts";

/** The first outranks the rest. */
const FLAGS = { redisCluster: "--redis-cluster", redis: "--redis", data: "--data" };

export function withStoreOptions(command: Command): Command {
  return command
    .addOption(new Option("--data <dir>", "the folder of the embedded store").env("BACCARAT_DATA").default("data"))
    .addOption(new Option("--redis <url>", "use Redis in place of the embedded store").env("REDIS_URL"))
    .addOption(
      new Option("--redis-cluster <urls>", "use a Redis Cluster, found through these of its nodes").env(
        "BACCARAT_REDIS_CLUSTER",
      ),
    );
}

/** A flag outranks the environment, so a `REDIS_URL` left in the shell cannot redirect `--data`. */
export function storeLocationOf(command: Command): StoreLocation {
  const { data, redis, redisCluster } = command.opts<StoreLocation>();
  const flagged = Object.keys(FLAGS).filter((name) => command.getOptionValueSource(name) === "cli");
  const [chosen, overruled] = flagged as (keyof typeof FLAGS)[];
  if (chosen && overruled) console.error(`warning: ${FLAGS[chosen]} is used, and ${FLAGS[overruled]} is not`);
  return {
    data,
    redis: !chosen || chosen === "redis" ? redis : undefined,
    redisCluster: !chosen || chosen === "redisCluster" ? redisCluster : undefined,
  };
}

/** For a command that acknowledges what it writes. */
export function addDurabilityOptions(command: Command): void {
  command.addOption(
    new Option("--redis-replicas <n>", "replicas that must hold a commit before it is acknowledged")
      .env("BACCARAT_REDIS_REPLICAS")
      .default(0)
      .argParser(wholeNumber(0, 9)),
  );
}
