/** What a primary says of itself. Hosted Redis often forbids either question, which leaves null. */
export interface Settings {
  info: string | null;
  config: Map<string, string> | null;
}

export const CONFIG_NAMES = [
  "appendonly",
  "appendfsync",
  "no-appendfsync-on-rewrite",
  "maxmemory-policy",
  "cluster-require-full-coverage",
];

export const fieldOf = (info: string | null, name: string): string | undefined =>
  new RegExp(`^${name}:(\\S+)`, "m").exec(info ?? "")?.[1];

/** Each setting by which a primary says that it can lose a write, as the line of redis.conf that mends it. */
function settingsToChange({ info, config }: Settings, awaitedReplicas: number): string[] {
  const policy = config?.get("maxmemory-policy") ?? fieldOf(info, "maxmemory_policy") ?? "noeviction";
  const hasNoFile = config?.get("appendonly") === "no" || fieldOf(info, "aof_enabled") === "0";
  // A hosted Redis has no file to turn on, and its service promotes a replica. One's own would restart empty, and
  // its replicas would copy that.
  const isKeptByReplicas = config === null && awaitedReplicas > 0;
  return Object.entries({
    "appendonly yes": hasNoFile && !isKeptByReplicas,
    "appendfsync always": (config?.get("appendfsync") ?? "always") !== "always",
    "no-appendfsync-on-rewrite no": config?.get("no-appendfsync-on-rewrite") === "yes",
    "maxmemory-policy noeviction": policy !== "noeviction",
  }).flatMap(([line, isNeeded]) => (isNeeded ? [line] : []));
}

/** Why a primary may lose a write, and what to do about it. Null if nothing says that it may. */
export function riskOf(settings: Settings, awaitedReplicas: number): string | null {
  if (settings.info === null && settings.config === null && awaitedReplicas === 0) {
    return 'forbids CONFIG GET and INFO, so it may be keeping nothing on disk; give its user "+info +config|get"';
  }
  const changes = settingsToChange(settings, awaitedReplicas).map((line) => `"${line}"`);
  return changes.length > 0 ? `can lose writes that it has acknowledged; set ${changes.join(" and ")}` : null;
}

export function warningsOf({ config }: Settings, risk: string | null, isCluster: boolean): string[] {
  const warnings = [];
  if (risk) warnings.push(`Redis ${risk}`);
  else if (!config) warnings.push("Redis forbids CONFIG GET, so how it keeps its data could not be checked in full");
  if (isCluster && config?.get("cluster-require-full-coverage") === "yes")
    warnings.push('Redis will refuse every room while any one shard is down; set "cluster-require-full-coverage no"');
  return warnings;
}

export class CanLoseData extends Error {
  constructor(primary: string, risk: string) {
    super(`${primary} ${risk}, or pass --redis-may-lose-data`);
  }
}
