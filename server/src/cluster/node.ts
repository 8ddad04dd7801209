import { EventEmitter } from "node:events";
import { type Answer, refuse } from "@baccarat/shared";
import { Clock, elapsedMs } from "../clock.ts";
import { OPEN_TABLES, VERSIONS } from "../store/layout.ts";
import { type Roster, StoreUnavailable } from "../store/store.ts";
import { loadTable } from "../store/table-store.ts";
import { type RunnerContext, TableRunner } from "../table/runner.ts";
import { type Errand, Mailbox, type Reply } from "./mailbox.ts";
import { planOwners } from "./plan.ts";

/** A dead or stalled node's tables move on within a lease and a beat. */
const LEASE_MS = 3_000;
const BEAT_MS = 500;
/** The least time between beats, however many things ask for one. */
const BEAT_GAP_MS = 25;
const LINGER_MS = 150;
/** Under the second within which every command is answered. */
export const ANSWER_WITHIN_MS = 850;
/** Tells every node to look at the roster now. */
const ROSTER_CHANNEL = "roster";

const UNAVAILABLE = refuse("unavailable");

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

interface NodeEvents {
  /** False when the store is lost. True when it is back, or when messages from it may have been missed. */
  availability: [available: boolean];
}

/** Runs its share of the tables, and takes each errand to its table's owner. A single server is one of these. */
export class ClusterNode extends EventEmitter<NodeEvents> {
  readonly clock = new Clock();
  readonly #runners = new Map<string, TableRunner>();
  readonly #mailbox: Mailbox;
  #roster: Roster = { nodes: [], owners: new Map(), epoch: 0 };
  #available = true;
  #leaseEndsAt = 0;
  #timer: NodeJS.Timeout | undefined;
  #lastBeat: Promise<void> = Promise.resolve();
  #nextBeat: Promise<void> | null = null;
  #stopped = false;

  constructor(
    readonly id: string,
    private readonly context: RunnerContext,
  ) {
    super();
    this.#mailbox = new Mailbox(context.store, id, (table, errand, from) => this.#serve(table, errand, from));
  }

  get isAvailable(): boolean {
    return this.#available && !this.#stopped;
  }

  async start(): Promise<void> {
    await this.#mailbox.open();
    await this.context.store.subscribe(ROSTER_CHANNEL, (from) => from === this.id || void this.#beatSoon());
    this.#timer = setInterval(() => void this.#beatSoon(), BEAT_MS);
    await this.rebalance();
  }

  /** Has every node look for tables to take or give up. */
  async rebalance(): Promise<void> {
    await this.#beatSoon();
    await this.#announce();
  }

  /** Takes an errand to the table's owner, wherever that is. It never rejects. */
  ask(table: string, errand: Errand): Promise<Answer> {
    const runner = this.#liveRunner(table);
    return runner && errand.name !== "presence" ? runner.submit(errand) : this.#route(table, errand);
  }

  /** Finishes what is queued and hands every table over. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#timer);
    await this.#lastBeat;
    await Promise.allSettled([...this.#runners.keys()].map((table) => this.#giveUp(table)));
    await Promise.allSettled([this.context.store.heartbeat(this.id, 0).then(() => this.#announce())]);
    // Until the others have seen the roster they still send here, and an unanswered errand waits out its time.
    if (this.#roster.nodes.length > 1) await pause(LINGER_MS);
    await this.#mailbox.flush();
  }

  /** The store fences a stalled node's writes. This keeps it from refusing commands on stale knowledge, too. */
  #liveRunner(table: string): TableRunner | undefined {
    const runner = this.#runners.get(table);
    return runner?.isAccepting && elapsedMs() < this.#leaseEndsAt ? runner : undefined;
  }

  async #route(table: string, errand: Errand): Promise<Answer> {
    const giveUpAt = elapsedMs() + ANSWER_WITHIN_MS;
    while (this.isAvailable && elapsedMs() < giveUpAt) {
      const owner = this.#roster.owners.get(table);
      const reply =
        owner && owner !== this.id && this.#roster.nodes.includes(owner)
          ? await this.#mailbox.send(owner, table, errand, giveUpAt - elapsedMs(), UNAVAILABLE)
          : await this.#serve(table, errand, this.id);
      const answer = reply ?? (await this.#whyNoTable(table));
      if (answer) return answer;
      await this.#beatSoon();
    }
    return UNAVAILABLE;
  }

  async #serve(table: string, errand: Errand, from: string): Promise<Reply> {
    const runner = this.#liveRunner(table);
    if (!runner) return null;
    if (errand.name !== "presence") return runner.submit(errand);
    runner.report(from, errand.presence);
    return { ok: true };
  }

  /** Null if the table is open, and so only between owners. */
  async #whyNoTable(table: string): Promise<Reply> {
    const found = await this.context.store.get([OPEN_TABLES, table], [VERSIONS, table]).catch(() => null);
    if (!found) return UNAVAILABLE;
    return found[0] ? null : refuse(found[1] ? "table-closed" : "no-such-table");
  }

  /** Resolves after a beat that began after the call. Beats never overlap, and callers share the next one. */
  #beatSoon(): Promise<void> {
    this.#nextBeat ??= this.#lastBeat.then(async () => {
      await pause(BEAT_GAP_MS);
      this.#nextBeat = null;
      if (!this.#stopped) await this.#beat();
    });
    this.#lastBeat = this.#nextBeat;
    return this.#nextBeat;
  }

  async #beat(): Promise<void> {
    const { store, telemetry } = this.context;
    const startedAt = elapsedMs();
    const stepMs = this.clock.follow();
    if (stepMs !== 0) {
      telemetry.log.warn({ stepMs }, "the clock was stepped");
      for (const runner of this.#runners.values()) runner.followClockStep(stepMs);
    }
    try {
      const [roster, open] = await Promise.all([store.heartbeat(this.id, LEASE_MS), store.all(OPEN_TABLES)]);
      const mayHaveMissed = !this.#available || (this.#roster.nodes.length > 0 && roster.epoch !== this.#roster.epoch);
      this.#roster = roster;
      const plan = planOwners(open.keys(), roster);
      const tables = new Set([...plan.keys(), ...this.#runners.keys()]);
      const moves = await Promise.all([...tables].map((table) => this.#follow(table, plan.get(table) === this.id)));
      this.#leaseEndsAt = startedAt + LEASE_MS;
      if (moves.includes(true)) await this.#announce();
      // After a step, clients must join again to learn the server's time.
      if (mayHaveMissed || stepMs !== 0) this.#setAvailable(true);
    } catch (error) {
      if (this.#available) telemetry.log.error({ err: error }, "store lost");
      if (this.#available) this.#setAvailable(false);
    }
    telemetry.tables.set(this.#runners.size);
  }

  /** Takes or gives up one table as the plan says. Returns whether its owner changed. */
  async #follow(table: string, isOurs: boolean): Promise<boolean> {
    const owner = this.#roster.owners.get(table);
    const runner = this.#runners.get(table);
    // A table that fails as soon as it is loaded is tried once a beat, not as fast as it can fail.
    const canStay = runner && (runner.isAccepting || elapsedMs() - runner.startedAt < BEAT_MS);
    if (canStay && isOurs && owner === this.id) return false;
    if (runner) await this.#giveUp(table);
    // A claim whose reply was lost leaves us the owner with no runner, and nobody else could take the table.
    const isStranded = !runner && owner === this.id;
    if (!isOurs && !isStranded) return runner !== undefined;
    return this.#take(table, owner);
  }

  async #take(table: string, formerOwner: string | undefined): Promise<boolean> {
    const { store, telemetry } = this.context;
    const lease = await store.claim(table, this.id);
    if (!lease) return false;
    this.#roster.owners.set(table, this.id);
    try {
      const state = await loadTable(store, table);
      this.#runners.set(table, new TableRunner(state, lease, this.context, this.clock, () => void this.#beatSoon()));
    } catch (error) {
      // One damaged table must not stop the others.
      if (error instanceof StoreUnavailable) throw error;
      telemetry.log.error({ table, err: error }, "table cannot be loaded");
      return false;
    }
    if (formerOwner && formerOwner !== this.id) {
      telemetry.takeovers.inc();
      telemetry.log.info({ table, from: formerOwner }, "table taken over");
    }
    return true;
  }

  async #giveUp(table: string): Promise<void> {
    const runner = this.#runners.get(table);
    if (!runner) return;
    await runner.stop();
    this.#runners.delete(table);
    await this.context.store.release(runner.lease);
  }

  async #announce(): Promise<void> {
    // Only a hint: the next beat finds the same.
    await this.context.store.publish(ROSTER_CHANNEL, this.id).catch(() => {});
  }

  #setAvailable(available: boolean): void {
    if (available && !this.#available) this.context.telemetry.log.info("store regained");
    this.#available = available;
    this.emit("availability", available);
  }
}
