import { EventEmitter } from "node:events";
import { type Answer, refuse, roomOf } from "@baccarat/shared";
import { Clock, elapsedMs } from "../clock.ts";
import { readView } from "../store/repositories/tables.ts";
import type { RunnerContext, TableRunner } from "../table/runner.ts";
import type { Reply, TableMessage } from "./mailbox.ts";
import { HEARTBEAT_MS, ShardTables, UNAVAILABLE } from "./shard-tables.ts";

/** Under the second within which every command is answered. */
export const ANSWER_WITHIN_MS = 850;

/** Whether something is so of a room, or of the server's partition. */
export type Affects = (partition: string) => boolean;

interface NodeEvents {
  /** False when a shard is lost. True when it is back, or when messages from it may have been missed. */
  availability: [available: boolean, affects: Affects];
  /** Its last commit may have landed unheard. */
  unheard: [table: string];
}

/** Runs its share of the waking tables, and takes each message to its table's owner. A single server is one too. */
export class ClusterNode extends EventEmitter<NodeEvents> {
  readonly clock = new Clock();
  readonly #shards = new Map<string, ShardTables>();
  /** Shards that have gone by another name since slots moved, until their tables are released. */
  readonly #retiring = new Map<string, Promise<unknown>>();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    readonly id: string,
    private readonly context: RunnerContext,
  ) {
    super();
  }

  /** How many shards the store has, and how many of them this node cannot use. */
  get health(): { shards: number; lost: number } {
    const { names } = this.context.store.shards;
    return { shards: names.length, lost: names.filter((shard) => !this.isAvailable(shard)).length };
  }

  isAvailable(partition: string): boolean {
    return !this.#stopped && this.#tablesOf(partition)?.isAvailable !== false;
  }

  async start(): Promise<void> {
    this.#timer = setInterval(() => void this.#heartbeat(), HEARTBEAT_MS);
    await this.#heartbeat();
  }

  /** Takes a message to the table's owner, wherever that is. It never rejects. */
  ask(table: string, message: TableMessage): Promise<Answer> {
    const runner = this.#tablesOf(roomOf(table))?.liveRunner(table);
    const isPlain = message.name !== "presence" && message.name !== "dealer:advance";
    return runner && isPlain ? runner.submit(message) : this.#route(table, message);
  }

  /** Finishes what is queued and hands every table over. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await Promise.all([...[...this.#shards.values()].map((tables) => tables.stop()), ...this.#retiring.values()]);
  }

  #tablesOf(partition: string): ShardTables | undefined {
    return this.#shards.get(this.context.store.shards.of(partition));
  }

  async #route(table: string, message: TableMessage): Promise<Answer> {
    const giveUpAt = elapsedMs() + ANSWER_WITHIN_MS;
    const room = roomOf(table);
    while (this.isAvailable(room) && elapsedMs() < giveUpAt) {
      const reply = await this.#tablesOf(room)?.send(table, message, giveUpAt - elapsedMs());
      const answer = reply ?? (await this.#refusalForMissing(table));
      if (answer) return answer;
      // That read may have found the room on another shard.
      await (this.#tablesOf(room)?.wake(table) ?? this.#heartbeat());
    }
    return UNAVAILABLE;
  }

  /** Null if the table is open, and so only asleep or between owners. */
  #refusalForMissing(table: string): Promise<Reply> {
    return readView(this.context.store, table).then(
      (view) => (view && !view.closed ? null : refuse(view ? "table-closed" : "no-such-table")),
      () => UNAVAILABLE,
    );
  }

  async #heartbeat(): Promise<void> {
    if (this.#stopped) return;
    this.#followClock();
    this.#followShards();
    const { telemetry } = this.context;
    const { shards, lost } = this.health;
    telemetry.shards.set(shards);
    telemetry.shardsLost.set(lost);
    telemetry.tables.set([...this.#shards.values()].reduce((sum, { runners }) => sum + runners.size, 0));
    await Promise.all([...this.#shards.values()].map((tables) => tables.heartbeatSoon()));
  }

  #followClock(): void {
    const stepMs = this.clock.follow();
    if (stepMs === 0) return;
    this.context.telemetry.log.warn({ stepMs }, "the clock was stepped");
    const runners: TableRunner[] = [...this.#shards.values()].flatMap((tables) => [...tables.runners.values()]);
    for (const runner of runners) runner.followClockStep(stepMs);
    // Clients must join again to learn the server's time.
    this.emit("availability", true, (partition) => this.isAvailable(partition));
  }

  #followShards(): void {
    const { id, clock, context } = this;
    const { shards } = context.store;
    for (const [shard, tables] of this.#shards) {
      if (shards.names.includes(shard)) continue;
      this.#shards.delete(shard);
      const stopping = tables.stop().finally(() => this.#retiring.delete(shard));
      this.#retiring.set(shard, stopping);
    }
    for (const shard of shards.names) {
      if (this.#shards.has(shard) || this.#retiring.has(shard)) continue;
      const onAvailability = (available: boolean, only?: string[]): void =>
        void this.emit("availability", available, (each) => only?.includes(each) ?? shards.of(each) === shard);
      const onUnheard = (table: string): void => void this.emit("unheard", table);
      this.#shards.set(shard, new ShardTables(shard, { id, clock, context, onAvailability, onUnheard }));
    }
  }
}
