import { EventEmitter } from "node:events";
import { type Answer, refuse } from "@baccarat/shared";
import { Clock, elapsedMs } from "../clock.ts";
import { Coalescer } from "../coalescer.ts";
import { loadTable } from "../store/repositories/drafts.ts";
import { readView } from "../store/repositories/tables.ts";
import { type Ownership, StoreUnavailable } from "../store/store.ts";
import { type RunnerContext, TableRunner } from "../table/runner.ts";
import { Mailbox, type Reply, type TableMessage } from "./mailbox.ts";
import { planOwners } from "./plan.ts";

/** A stalled node's tables move on within a lease and a heartbeat, and a killed one's within a heartbeat. */
const LEASE_MS = 3_000;
const HEARTBEAT_MS = 250;
/** A table that fails as soon as it is loaded is tried this often, not as fast as it can fail. */
const RELOAD_MS = 500;
/** The least time between heartbeats, however many things ask for one. */
const HEARTBEAT_GAP_MS = 25;
/** Each may need a commit, and those who are playing should not wait for many. */
const UNLOADS_A_HEARTBEAT = 25;
/** How long a node that has stopped goes on answering the others. */
const LINGER_MS = 150;
/** Under the second within which every command is answered. */
export const ANSWER_WITHIN_MS = 850;
/** Tells every node to look at who owns what now. */
const OWNERSHIP_CHANNEL = "ownership";
/** Names a table whose last commit may have landed unheard. */
const UNHEARD_CHANNEL = "unheard";

const UNAVAILABLE = refuse("unavailable");

/** On the global timer, which the simulations' fake clock drives. */
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

interface NodeEvents {
  /** False when the store is lost. True when it is back, or when messages from it may have been missed. */
  availability: [available: boolean];
  unheard: [table: string];
}

/** Runs its share of the waking tables, and takes each message to its table's owner. A single server is one too. */
export class ClusterNode extends EventEmitter<NodeEvents> {
  readonly clock = new Clock();
  readonly #runners = new Map<string, TableRunner>();
  readonly #mailbox: Mailbox;
  #ownership: Ownership = { nodes: [], owners: new Map(), due: [], epoch: 0 };
  /** Tables that somebody has asked for, and that may be asleep. */
  readonly #wanted = new Set<string>();
  readonly #unheard = new Set<string>();
  /** The last version here of each table that stopped on a failure. */
  readonly #haltedAt = new Map<string, number>();
  /** Why the store has been lost since it was last there. The first reason is seldom the one to act on. */
  readonly #loggedReasons = new Set<string>();
  #available = true;
  #leaseEndsAt = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #heartbeats = new Coalescer<void>(() => pause(HEARTBEAT_GAP_MS));
  #stopped = false;

  constructor(
    readonly id: string,
    private readonly context: RunnerContext,
  ) {
    super();
    this.#mailbox = new Mailbox(context.store.messages, id, (table, message, from) =>
      this.#serve(table, message, from),
    );
  }

  get isAvailable(): boolean {
    return this.#available && !this.#stopped;
  }

  async start(): Promise<void> {
    await this.#mailbox.open();
    await this.context.store.messages.subscribe(
      OWNERSHIP_CHANNEL,
      (from) => from === this.id || void this.#heartbeatSoon(),
    );
    await this.context.store.messages.subscribe(UNHEARD_CHANNEL, (table) => this.emit("unheard", table));
    this.#timer = setInterval(() => void this.#heartbeatSoon(), HEARTBEAT_MS);
    await this.#heartbeatSoon();
    await this.#announce();
  }

  /** Takes a message to the table's owner, wherever that is. It never rejects. */
  ask(table: string, message: TableMessage): Promise<Answer> {
    const runner = this.#liveRunner(table);
    const isPlain = message.name !== "presence" && message.name !== "dealer:advance";
    return runner && isPlain ? runner.submit(message) : this.#route(table, message);
  }

  /** Finishes what is queued and hands every table over. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await this.#heartbeats.settled();
    await Promise.allSettled([...this.#runners.keys()].map((table) => this.#release(table, true)));
    await Promise.allSettled([this.context.store.leases.heartbeat(this.id, 0, 0).then(() => this.#announce())]);
    // Until the others know that this node has gone, they still send here, and would wait for an answer.
    if (this.#ownership.nodes.length > 1) await pause(LINGER_MS);
    await this.#mailbox.flush();
  }

  /** The store fences a stalled node's writes. This keeps it from refusing commands on stale knowledge, too. */
  #liveRunner(table: string): TableRunner | undefined {
    const runner = this.#runners.get(table);
    return runner?.isAccepting && elapsedMs() < this.#leaseEndsAt ? runner : undefined;
  }

  async #route(table: string, message: TableMessage): Promise<Answer> {
    const giveUpAt = elapsedMs() + ANSWER_WITHIN_MS;
    while (this.isAvailable && elapsedMs() < giveUpAt) {
      const owner = this.#ownership.owners.get(table);
      const reply =
        owner && owner !== this.id && this.#ownership.nodes.includes(owner)
          ? await this.#mailbox.send(owner, table, message, giveUpAt - elapsedMs(), UNAVAILABLE)
          : await this.#serve(table, message, this.id);
      const answer = reply ?? (await this.#refusalForMissing(table));
      if (answer) return answer;
      this.#wanted.add(table);
      await this.#heartbeatSoon();
    }
    return UNAVAILABLE;
  }

  async #serve(table: string, message: TableMessage, from: string): Promise<Reply> {
    const runner = this.#liveRunner(table);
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

  /** Null if the table is open, and so only asleep or between owners. */
  #refusalForMissing(table: string): Promise<Reply> {
    return readView(this.context.store, table).then(
      (view) => (view && !view.closed ? null : refuse(view ? "table-closed" : "no-such-table")),
      () => UNAVAILABLE,
    );
  }

  /** Resolves after a heartbeat that began after the call. Heartbeats never overlap, and callers share the next one. */
  #heartbeatSoon(): Promise<void> {
    return this.#heartbeats.run(async () => {
      if (!this.#stopped) await this.#heartbeat();
    });
  }

  async #heartbeat(): Promise<void> {
    const { store, telemetry } = this.context;
    const startedAt = elapsedMs();
    const stepMs = this.clock.follow();
    if (stepMs !== 0) {
      telemetry.log.warn({ stepMs }, "the clock was stepped");
      for (const runner of this.#runners.values()) runner.followClockStep(stepMs);
    }
    try {
      const wanted = [...this.#wanted];
      this.#wanted.clear();
      if (wanted.length > 0) await store.leases.wake(wanted);
      const ownership = await store.leases.heartbeat(this.id, LEASE_MS, this.clock.now());
      const mayHaveMissed =
        !this.#available || (this.#ownership.nodes.length > 0 && ownership.epoch !== this.#ownership.epoch);
      // One that handed its tables over is still answering.
      const hasDied = [...ownership.owners.values()].some((owner) => !ownership.nodes.includes(owner));
      if (hasDied) this.#mailbox.awaitOnly(ownership.nodes);
      this.#ownership = ownership;
      const hasMoved = await this.#followPlan();
      this.#leaseEndsAt = startedAt + LEASE_MS;
      if (hasMoved || wanted.some((table) => !ownership.owners.has(table))) await this.#announce();
      await this.#announceUnheard();
      // After a step, clients must join again to learn the server's time.
      if (mayHaveMissed || stepMs !== 0) this.#setAvailable(true);
    } catch (error) {
      if (!this.#loggedReasons.has(String(error))) telemetry.log.error({ err: error }, "store lost");
      this.#loggedReasons.add(String(error));
      if (this.#available) this.#setAvailable(false);
    }
    telemetry.tables.set(this.#runners.size);
  }

  /** Returns whether any table has changed owner. */
  async #followPlan(): Promise<boolean> {
    const plan = planOwners(this.#ownership.due, this.#ownership);
    const finished = [...this.#runners]
      .filter(([, runner]) => runner.isIdle || runner.isClosed)
      .slice(0, UNLOADS_A_HEARTBEAT);
    const others = new Set([...plan.keys(), ...this.#runners.keys()]);
    for (const [table] of finished) others.delete(table);
    const moves = await Promise.all([
      ...finished.map(([table]) => this.#release(table, true)),
      ...[...others].flatMap((table) => this.#follow(table, plan.get(table) === this.id) ?? []),
    ]);
    return moves.includes(true);
  }

  /** Takes or gives up one table as the plan says, and resolves with whether its owner changed. Null if it stays. */
  #follow(table: string, isOurs: boolean): Promise<boolean> | null {
    const owner = this.#ownership.owners.get(table);
    const runner = this.#runners.get(table);
    const canStay = runner && (runner.isAccepting || elapsedMs() - runner.startedAt < RELOAD_MS);
    return canStay && isOurs && owner === this.id ? null : this.#move(table, isOurs, owner);
  }

  async #move(table: string, isOurs: boolean, owner: string | undefined): Promise<boolean> {
    const runner = this.#runners.get(table);
    if (runner) await this.#release(table, false);
    // A claim whose reply was lost leaves us the owner with no runner, and nobody else could claim the table.
    const isStranded = !runner && owner === this.id;
    if (!isOurs && !isStranded) return runner !== undefined;
    return this.#claim(table, owner);
  }

  async #claim(table: string, formerOwner: string | undefined): Promise<boolean> {
    const { store, telemetry } = this.context;
    const lease = await store.leases.claim(table, this.id);
    if (!lease) return false;
    this.#ownership.owners.set(table, this.id);
    if (formerOwner) this.#unheard.add(table);
    try {
      const state = await loadTable(store, table);
      const runner = new TableRunner(state, lease, this.context, this.clock, () => void this.#heartbeatSoon());
      this.#runners.set(table, runner);
      const haltedAt = this.#haltedAt.get(table) ?? 0;
      const mayHaveGoneBack = state.version < haltedAt || state.secrets.openedAt < (lease.setbackAt ?? 0);
      if (mayHaveGoneBack) {
        telemetry.log.error(
          { table, version: state.version },
          "the store went back, so the table is reloaded and its shoe ends",
        );
        runner.abandonShoe();
      }
    } catch (error) {
      // One damaged table must not stop the others.
      if (error instanceof StoreUnavailable) throw error;
      telemetry.log.error({ table, err: error }, "table cannot be loaded");
      return false;
    }
    if (formerOwner && formerOwner !== this.id) {
      telemetry.failovers.inc();
      telemetry.log.info({ table, from: formerOwner }, "table taken over");
    }
    return true;
  }

  async #release(table: string, maySleep: boolean): Promise<void> {
    const runner = this.#runners.get(table);
    if (!runner) return;
    if (!runner.isAccepting && !runner.isClosed) this.#unheard.add(table);
    // One that has yet to end its shoe must not make the old version pass for the latest.
    if (!runner.mustAbandonShoe) {
      if (runner.isAccepting || runner.isClosed) this.#haltedAt.delete(table);
      else this.#haltedAt.set(table, runner.version);
    }
    const dueAt = await runner.stop(maySleep).finally(() => this.#runners.delete(table));
    await this.context.store.leases.release(runner.lease, dueAt);
    this.#ownership.owners.delete(table);
  }

  async #announceUnheard(): Promise<void> {
    const { messages } = this.context.store;
    const tables = [...this.#unheard];
    if (messages.followCommits) await Promise.all(tables.map((table) => messages.publish(UNHEARD_CHANNEL, table)));
    for (const table of tables) this.#unheard.delete(table);
  }

  async #announce(): Promise<void> {
    // Only a hint: the next heartbeat finds the same.
    await this.context.store.messages.publish(OWNERSHIP_CHANNEL, this.id).catch(() => {});
  }

  #setAvailable(available: boolean): void {
    if (available && !this.#available) this.context.telemetry.log.info("store regained");
    if (available) this.#loggedReasons.clear();
    this.#available = available;
    this.emit("availability", available);
  }
}
