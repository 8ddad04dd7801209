import { type Answer, refuse } from "@baccarat/shared";
import pTimeout from "p-timeout";
import { type Clock, elapsedMs } from "../clock.ts";
import { Coalescer } from "../coalescer.ts";
import { once } from "../once.ts";
import { loadTable } from "../store/repositories/drafts.ts";
import { channelIn, type Ownership, StoreUnavailable } from "../store/store.ts";
import { type RunnerContext, TableRunner } from "../table/runner.ts";
import { Mailbox, type Reply, type TableMessage } from "./mailbox.ts";
import { planOwners } from "./plan.ts";

/** A stalled node's tables move on within a lease and a heartbeat, and a killed one's within a heartbeat. */
const LEASE_MS = 3_000;
export const HEARTBEAT_MS = 250;
/** A table that fails as soon as it is loaded is tried this often, not as fast as it can fail. */
const RELOAD_MS = 500;
/** The least time between heartbeats, however many things ask for one. */
const HEARTBEAT_GAP_MS = 25;
/** Each may need a commit, and those who are playing should not wait for many. */
const UNLOADS_A_HEARTBEAT = 25;
/** How long a node that has stopped goes on answering the others. */
const LINGER_MS = 150;

export const UNAVAILABLE: Answer = refuse("unavailable");

/** On the global timer, which the simulations' fake clock drives. */
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** What a node shares among its shards. */
export interface NodeParts {
  id: string;
  clock: Clock;
  context: RunnerContext;
  /** The shard is lost; or it is back, or messages from it may have been missed. `only` narrows that to some rooms. */
  onAvailability: (available: boolean, only?: string[]) => void;
  /** A table's last commit may have landed unheard. */
  onUnheard: (table: string) => void;
}

/** A node's share of one shard's tables. It holds its lease on that shard alone, so it outlives any other. */
export class ShardTables {
  readonly runners = new Map<string, TableRunner>();
  isAvailable = true;
  readonly #mailbox: Mailbox;
  /** Tells every node to look at who owns what now. */
  readonly #ownershipChannel: string;
  readonly #unheardChannel: string;
  #ownership: Ownership = { nodes: [], owners: new Map(), due: [], epoch: 0 };
  /** Tables that somebody has asked for, and that may be asleep. */
  readonly #wanted = new Set<string>();
  /** Tables that are being claimed or released. */
  readonly #moving = new Map<string, Promise<void>>();
  #hasMoved = false;
  readonly #unheard = new Set<string>();
  /** The last version here of each table that stopped on a failure. */
  readonly #haltedAt = new Map<string, number>();
  /** Why the shard has been lost since it was last there. The first reason is seldom the one to act on. */
  readonly #loggedReasons = new Set<string>();
  #leaseEndsAt = 0;
  readonly #heartbeats = new Coalescer<void>(() => pause(HEARTBEAT_GAP_MS));
  #stopped = false;

  constructor(
    private readonly shard: string,
    private readonly node: NodeParts,
  ) {
    this.#ownershipChannel = channelIn(shard, "ownership");
    this.#unheardChannel = channelIn(shard, "unheard");
    this.#mailbox = new Mailbox(node.context.store.messages, shard, node.id, (table, message, from) =>
      this.#serve(table, message, from),
    );
  }

  /** Finishes what is queued and hands every table over. */
  async stop(): Promise<void> {
    const { leases, messages } = this.node.context.store;
    this.#stopped = true;
    await this.#heartbeats.settled();
    await Promise.all(this.#moving.values());
    await Promise.allSettled([...this.runners.keys()].map((table) => this.#release(table, true)));
    await Promise.allSettled([leases.heartbeat(this.node.id, 0, 0, this.shard).then(() => this.#announce())]);
    // Until the others know that this node has gone, they still send here, and would wait for an answer.
    if (this.#ownership.nodes.length > 1) await pause(LINGER_MS);
    for (const channel of [this.#ownershipChannel, this.#unheardChannel]) messages.unsubscribe(channel);
    await this.#mailbox.close();
  }

  /** The store fences a stalled node's writes. This keeps it from refusing commands on stale knowledge, too. */
  liveRunner(table: string): TableRunner | undefined {
    const runner = this.runners.get(table);
    return runner?.isAccepting && elapsedMs() < this.#leaseEndsAt ? runner : undefined;
  }

  /** To the table's owner, as far as this node knows it. */
  send(table: string, message: TableMessage, timeoutMs: number): Promise<Reply> {
    const owner = this.#ownership.owners.get(table);
    return owner && owner !== this.node.id && this.#ownership.nodes.includes(owner)
      ? this.#mailbox.send(owner, table, message, timeoutMs, UNAVAILABLE)
      : this.#serve(table, message, this.node.id);
  }

  /** Resolves once it may have an owner. */
  wake(table: string): Promise<void> {
    this.#wanted.add(table);
    return this.heartbeatSoon();
  }

  /** Resolves after a heartbeat that began after the call. Heartbeats never overlap, and callers share the next one. */
  heartbeatSoon(): Promise<void> {
    return this.#heartbeats.run(async () => {
      if (!this.#stopped) await this.#heartbeat();
    });
  }

  async #serve(table: string, message: TableMessage, from: string): Promise<Reply> {
    const runner = this.liveRunner(table);
    if (!runner) return null;
    if (message.name === "dealer:advance") {
      const answer = await runner.submit(message);
      // It can be waiting for the cards as the table is handed over. The next owner has its receipt, and waits on.
      return !answer.ok && answer.error.code === "unavailable" && !runner.isAccepting ? null : answer;
    }
    if (message.name !== "presence") return runner.submit(message);
    runner.report(from, message.presence);
    return { ok: true };
  }

  readonly #listen = once(async () => {
    const { id, context, onUnheard } = this.node;
    await this.#mailbox.open();
    await context.store.messages.subscribe(this.#ownershipChannel, (from) => from === id || void this.heartbeatSoon());
    await context.store.messages.subscribe(this.#unheardChannel, onUnheard);
  });

  async #heartbeat(): Promise<void> {
    const { id, clock, context, onAvailability } = this.node;
    const { store, telemetry } = context;
    const startedAt = elapsedMs();
    try {
      await this.#listen();
      const wanted = [...this.#wanted];
      this.#wanted.clear();
      if (wanted.length > 0) await store.leases.wake(wanted);
      const ownership = await store.leases.heartbeat(id, LEASE_MS, clock.now(), this.shard);
      const isFirst = this.#ownership.nodes.length === 0;
      const mayHaveMissed = !this.isAvailable || (!isFirst && ownership.epoch !== this.#ownership.epoch);
      // One that handed its tables over is still answering.
      const hasDied = [...ownership.owners.values()].some((owner) => !ownership.nodes.includes(owner));
      if (hasDied) this.#mailbox.awaitOnly(ownership.nodes);
      this.#ownership = ownership;
      await this.#followPlan();
      this.#leaseEndsAt = startedAt + LEASE_MS;
      if (isFirst || this.#hasMoved || wanted.some((table) => !ownership.owners.has(table))) await this.#announce();
      await this.#announceUnheard();
      if (mayHaveMissed) this.#setAvailable(true);
      else if (ownership.moved?.length) onAvailability(true, ownership.moved);
    } catch (error) {
      const shard = store.shards.addressOf(this.shard);
      if (!this.#loggedReasons.has(String(error))) telemetry.log.error({ shard, err: error }, "store lost");
      this.#loggedReasons.add(String(error));
      if (this.isAvailable) this.#setAvailable(false);
    }
  }

  /** One room can be out of reach, as while its slot is moving, and the shard's other tables do not wait for it. */
  async #followPlan(): Promise<void> {
    const { id, context } = this.node;
    const plan = planOwners(
      this.#ownership.due,
      this.#ownership,
      Math.max(0, context.store.shards.names.indexOf(this.shard)),
    );
    const finished = [...this.runners]
      .filter(([, runner]) => runner.isIdle || runner.isClosed)
      .slice(0, UNLOADS_A_HEARTBEAT);
    const moves = finished.flatMap(([table]) => this.#startMove(table, () => this.#release(table, true)));
    for (const table of new Set([...plan.keys(), ...this.runners.keys()])) {
      const isOurs = plan.get(table) === id;
      if (this.#mustMove(table, isOurs)) moves.push(...this.#startMove(table, () => this.#move(table, isOurs)));
    }
    if (moves.length > 0) await pTimeout(Promise.all(moves), { milliseconds: HEARTBEAT_MS, message: false });
  }

  /** Gives no promise for a table that is moving already. A move that fails is made again after a later heartbeat. */
  #startMove(table: string, move: () => Promise<void>): Promise<void>[] {
    if (this.#moving.has(table)) return [];
    const { log } = this.node.context.telemetry;
    const moving = move()
      .catch((err: unknown) =>
        log[err instanceof StoreUnavailable ? "warn" : "error"]({ table, err }, "table cannot be loaded or released"),
      )
      .finally(() => this.#moving.delete(table));
    this.#moving.set(table, moving);
    return [moving];
  }

  #mustMove(table: string, isOurs: boolean): boolean {
    const isOwned = this.#ownership.owners.get(table) === this.node.id;
    const runner = this.runners.get(table);
    // A claim whose reply was lost leaves us the owner with no runner, and nobody else could claim the table.
    if (!runner) return isOurs || isOwned;
    const canStay = runner.isAccepting || elapsedMs() - runner.startedAt < RELOAD_MS;
    return !(canStay && isOurs && isOwned);
  }

  async #move(table: string, isOurs: boolean): Promise<void> {
    const owner = this.#ownership.owners.get(table);
    const isLoaded = this.runners.has(table);
    if (isLoaded) await this.#release(table, false);
    if (isOurs || !isLoaded) await this.#claim(table, owner);
  }

  async #claim(table: string, formerOwner: string | undefined): Promise<void> {
    const { id, clock, context } = this.node;
    const { store, telemetry } = context;
    const lease = await store.leases.claim(table, id);
    if (!lease) return;
    this.#ownership.owners.set(table, id);
    if (formerOwner) this.#unheard.add(table);
    const state = await loadTable(store, table);
    const runner = new TableRunner(state, lease, context, clock, () => void this.heartbeatSoon());
    this.runners.set(table, runner);
    this.#hasMoved = true;
    const haltedAt = this.#haltedAt.get(table) ?? 0;
    if (state.version < haltedAt || state.secrets.openedAt < (lease.setbackAt ?? 0)) {
      const { version } = state;
      telemetry.log.error({ table, version }, "the store went back, so the table is reloaded and its shoe ends");
      runner.abandonShoe();
    }
    if (formerOwner && formerOwner !== id) {
      telemetry.failovers.inc();
      telemetry.log.info({ table, from: formerOwner }, "table taken over");
    }
  }

  async #release(table: string, maySleep: boolean): Promise<void> {
    const runner = this.runners.get(table);
    if (!runner) return;
    if (!runner.isAccepting && !runner.isClosed) this.#unheard.add(table);
    // One that has yet to end its shoe must not make the old version pass for the latest.
    if (!runner.mustAbandonShoe) {
      if (runner.isAccepting || runner.isClosed) this.#haltedAt.delete(table);
      else this.#haltedAt.set(table, runner.version);
    }
    const dueAt = await runner.stop(maySleep).finally(() => this.runners.delete(table));
    await this.node.context.store.leases.release(runner.lease, dueAt);
    this.#ownership.owners.delete(table);
    this.#hasMoved = true;
  }

  async #announceUnheard(): Promise<void> {
    const { messages } = this.node.context.store;
    const tables = [...this.#unheard];
    if (messages.followCommits) await Promise.all(tables.map((table) => messages.publish(this.#unheardChannel, table)));
    for (const table of tables) this.#unheard.delete(table);
  }

  async #announce(): Promise<void> {
    this.#hasMoved = false;
    // Only a hint: the next heartbeat finds the same.
    await this.node.context.store.messages.publish(this.#ownershipChannel, this.node.id).catch(() => {});
  }

  #setAvailable(available: boolean): void {
    const { store, telemetry } = this.node.context;
    if (available && !this.isAvailable)
      telemetry.log.info({ shard: store.shards.addressOf(this.shard) }, "store regained");
    if (available) this.#loggedReasons.clear();
    this.isAvailable = available;
    this.node.onAvailability(available);
  }
}
