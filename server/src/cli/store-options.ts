import { Command, Option } from "commander";
import { Failure } from "../failure.ts";
import type { StoreLocation } from "../store/open.ts";

/** The first outranks the rest. */
const FLAGS = { redisCluster: "--redis-cluster", redis: "--redis", data: "--data" };

const MAY_LOSE = "BACCARAT_REDIS_MAY_LOSE_DATA";

export const STORE_OPTIONS = [
  new Option("--data <dir>", "the folder of the embedded store").env("BACCARAT_DATA").default("data"),
  new Option("--redis <url>", "use Redis in place of the embedded store").env("REDIS_URL"),
  new Option("--redis-cluster <urls>", "use a Redis Cluster, found through these of its nodes").env(
    "BACCARAT_REDIS_CLUSTER",
  ),
  new Option("--redis-may-lose-data", "write to a Redis that says it can lose acknowledged writes").env(MAY_LOSE),
];

export function storeCommand(name: string): Command {
  return STORE_OPTIONS.reduce((command, option) => command.addOption(option), new Command(name));
}

/** Commander takes any value of a switch's variable for yes, even "false". */
function mayLoseData(command: Command): boolean {
  const source = command.getOptionValueSource("redisMayLoseData");
  if (source !== "env") return source === "cli";
  const value = process.env[MAY_LOSE]?.trim() ?? "";
  if (/^(1|true|yes|on)$/i.test(value)) return true;
  if (/^(0|false|no|off|)$/i.test(value)) return false;
  throw new Failure(`${MAY_LOSE} takes true or false`);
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
    redisMayLoseData: mayLoseData(command),
  };
}
