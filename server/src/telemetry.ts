import type { Logger } from "pino";
import { Counter, Gauge, Histogram, Registry } from "prom-client";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5];

/** A node's log and its Prometheus metrics. */
export class Telemetry {
  readonly registry = new Registry();
  readonly connections = new Gauge(this.#metric("connections", "Open Socket.IO connections"));
  readonly tables = new Gauge(this.#metric("tables_owned", "Tables that this node runs"));
  readonly shards = new Gauge(this.#metric("shards", "Shards of the store: 1 unless it is a Redis Cluster"));
  readonly shardsLost = new Gauge(this.#metric("shards_lost", "Shards that this node cannot use"));
  readonly rounds = new Counter(this.#metric("rounds_total", "Rounds settled or voided"));
  readonly failovers = new Counter(this.#metric("takeovers_total", "Tables taken from a node whose lease ran out"));
  readonly slowClients = new Counter(this.#metric("slow_clients_total", "Clients dropped for not reading"));
  readonly refusals = new Counter({ ...this.#metric("refusals_total", "Refused commands"), labelNames: ["code"] });
  readonly commitSeconds = new Histogram({ ...this.#metric("commit_seconds", "Time to commit"), buckets: SECONDS });
  readonly deadlineLagSeconds = new Histogram({
    ...this.#metric("deadline_lag_seconds", "How long after its deadline a phase ended"),
    buckets: SECONDS,
  });

  constructor(readonly log: Logger) {}

  #metric(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `baccarat_${name}`, help, registers: [this.registry] };
  }
}
