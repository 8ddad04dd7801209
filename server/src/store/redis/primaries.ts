import { elapsedMs } from "../../clock.ts";
import { SERVER } from "../store.ts";
import { type Client, connectAgain } from "./client.ts";
import { CanLoseData, CONFIG_NAMES, fieldOf, riskOf, type Settings, warningsOf } from "./durability.ts";
import type { RedisLink } from "./link.ts";
import { pairsOf, withReplyTimeout } from "./replies.ts";
import { prefixOf } from "./scripts.ts";

const ASK_EVERY_MS = 1_000;
const COUNT_BY_WAITING_MS = 100;
/** Where a count of none would refuse the start, a distant or busy replica is given longer. */
const FIRST_COUNT_MS = 700;
/** The most replicas that each primary has had: by node id in a cluster, and otherwise under `ONLY`. */
const MOST_REPLICAS = `${prefixOf(SERVER)}replicas`;
const ONLY = "primary";

export interface Requirements {
  isCluster: boolean;
  /** How many must hold a commit before anybody is told of it. By default, the most that its primary has had. */
  replicas: number | undefined;
  mayLoseData: boolean;
}

interface Inspection {
  awaitedReplicas: number;
  refusal: CanLoseData | null;
  warnings: string[];
  /** What is known to be in `MOST_REPLICAS`, or on its way there. */
  remembered: string;
  settings: Settings;
}

/** Only a refusal of the command itself: a Redis that is loading or away must not pass for one that will not say. */
function nullIfForbidden(error: Error): null {
  if (/^(NOPERM|ERR)\b/.test(error.message)) return null;
  throw error;
}

async function readSettings(client: Client, last: Settings | undefined): Promise<Settings> {
  // Before Redis 7, CONFIG GET takes one name.
  const readConfig = (): Promise<string[][]> =>
    Promise.all(CONFIG_NAMES.map((name) => client.sendCommand<string[]>(["CONFIG", "GET", name])));
  const [info, config] = await Promise.all([
    last?.info === null ? null : client.sendCommand<string>(["INFO"]).catch(nullIfForbidden),
    last?.config === null ? null : readConfig().catch(nullIfForbidden),
  ]);
  const values = new Map(pairsOf(config?.flat() ?? []));
  return { info, config: values.has("appendfsync") ? values : null };
}

async function countReplicas(client: Client, info: string | null, waitMs: number): Promise<number> {
  // A backup by `redis-cli --rdb` is listed too, with no port.
  if (fieldOf(info, "connected_slaves")) return info?.match(/^slave\d+:.*port=[1-9].*state=online/gm)?.length ?? 0;
  // WAIT tells as well, but blocks its connection.
  const spare = await connectAgain(client);
  const holders = spare.sendCommand<number>(["WAIT", "99", String(waitMs)]).catch(nullIfForbidden);
  return (await withReplyTimeout(holders).finally(() => spare.destroy())) ?? 0;
}

/** The ids of a cluster's primary and then of its replicas, any of which may take its place. */
async function shardOf(client: Client): Promise<[string, ...string[]]> {
  const nodes = (await client.sendCommand<string>(["CLUSTER", "NODES"])).split("\n").map((line) => line.split(" "));
  const own = nodes.find(([, , flags]) => flags?.includes("myself"))?.[0] ?? ONLY;
  return [own, ...nodes.flatMap(([id, , , primary]) => (id && primary === own ? [id] : []))];
}

/** Asks each primary how it keeps data: before a connection's first command, and every second while it is in use. */
export class Primaries {
  readonly #asked = new WeakMap<Client, { at: number; inspection: Promise<Inspection> }>();
  readonly #mostReplicas = new Map<string, number>();

  constructor(
    private readonly link: RedisLink,
    private readonly requirements: Requirements,
  ) {}

  get awaitReplicas(): boolean {
    return (this.requirements.replicas ?? Math.max(0, ...this.#mostReplicas.values())) > 0;
  }

  /** Returns how many replicas its commands must wait for, or throws if it may not be used. */
  async admit(client: Client): Promise<number> {
    const { refusal, awaitedReplicas } = await this.#inspectionOf(client);
    if (refusal) throw refusal;
    return awaitedReplicas;
  }

  async warningsOf(client: Client): Promise<string[]> {
    return (await this.#inspectionOf(client)).warnings;
  }

  #inspectionOf(client: Client): Promise<Inspection> {
    const known = this.#asked.get(client);
    if (!known) {
      const inspection = this.#ask(client);
      this.#asked.set(client, { at: elapsedMs(), inspection });
      inspection.catch(() => this.#asked.delete(client));
      return inspection;
    }
    if (elapsedMs() > known.at + ASK_EVERY_MS) {
      const wasIdle = elapsedMs() > known.at + 2 * ASK_EVERY_MS;
      known.at = Number.POSITIVE_INFINITY;
      // A primary that does not answer is reported by the commands themselves.
      const next = known.inspection.then((last) => this.#ask(client, last).catch(() => last));
      // They go by the last inspection meanwhile, unless that is old.
      if (wasIdle) known.inspection = next;
      const keep = (): unknown => Object.assign(known, { at: elapsedMs(), inspection: next });
      next.then(keep, keep);
    }
    return known.inspection;
  }

  async #ask(client: Client, last?: Inspection): Promise<Inspection> {
    const { isCluster, replicas, mayLoseData } = this.requirements;
    const [settings, shard] = await withReplyTimeout(
      Promise.all([readSettings(client, last?.settings), isCluster ? shardOf(client) : ([ONLY] as [string])]),
    );
    const [own] = shard;
    const isFirst = this.#mostReplicas.size === 0 && settings.config === null;
    const waitMs = isFirst ? FIRST_COUNT_MS : COUNT_BY_WAITING_MS;
    // The counts lie on the server's shard, which no other may have to wait for once this node knows them.
    const isKnown = isCluster && this.#mostReplicas.has(own);
    const [stored, seen] = await Promise.all([
      last || isKnown
        ? null
        : this.link.send<string | null>(MOST_REPLICAS, ["HGET", MOST_REPLICAS, own], { skipsChecks: true }),
      // Where the flag has said how many, counting is not worth a connection.
      replicas !== undefined && settings.info === null ? 0 : countReplicas(client, settings.info, waitMs),
    ]);
    const most = Math.max(Number(stored), seen, this.#mostReplicas.get(own) ?? 0);
    for (const id of shard) this.#mostReplicas.set(id, most);

    const awaitedReplicas = replicas ?? most;
    const { host, port } = client.options.socket as { host: string; port: number };
    const name = isCluster ? `the primary at ${host}:${port}` : "it";
    const risk = riskOf(settings, awaitedReplicas);
    const refusal = risk && !mayLoseData ? new CanLoseData(name, risk) : null;
    const remembered = `${most} ${shard.toSorted()}`;
    const inspection = {
      awaitedReplicas,
      refusal,
      warnings: warningsOf(settings, risk, isCluster),
      remembered,
      settings,
    };
    if (most === 0 || remembered === last?.remembered) return inspection;
    const fields = shard.flatMap((id) => [id, String(most)]);
    const saving = this.link.send(MOST_REPLICAS, ["HSET", MOST_REPLICAS, ...fields], { skipsChecks: true });
    if (isKnown) saving.catch(() => Object.assign(inspection, { remembered: "" }));
    else await saving;
    return inspection;
  }
}
