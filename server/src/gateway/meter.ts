import { type Answer, policyOf, Refusal, raisedTimes, refuse, roomOf, SHORTEST_PACE } from "@baccarat/shared";
import { COMMANDS, type Command, type CommandName } from "@baccarat/shared/contract";
import { elapsedMs } from "../clock.ts";
import { tooMany } from "../costs/allowance.ts";
import { BYTES_KEPT_FOR_DEALERS, type Costs, GUESTS_TABLES_AN_ADDRESS } from "../costs/costs.ts";
import { BYTES, GAP_MS, priceOfNote } from "../costs/prices.ts";
import { type PricedCommand, Visit } from "../costs/visit.ts";
import { refusalFor, type Services } from "../services.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { readView } from "../store/repositories/tables.ts";
import type { Connection } from "./connection.ts";

const SHORTEST_ROUND_MS = SHORTEST_PACE.bettingMs + SHORTEST_PACE.cardMs + SHORTEST_PACE.resultMs;
/** Even refusals cost time, so a connection is cut once this many in a row have found its address's line full. */
const REFUSALS_IN_A_ROW = 10;
/** In place of an address, once a connection has joined with the admin key. What it is charged is never checked. */
const ADMIN = "admin";

/** What they begin would outlive a connection that closed while they waited. */
const NEEDS_CONNECTION = new Set<unknown>(["table:join", "lobby:watch", "video:publish"]);

/** A command as it came. Its fields have these types only once it has been accepted. */
interface Sent extends PricedCommand {
  table: string;
  key?: string;
  role?: string;
  reason?: string;
}

/** Answers one connection's commands. It may throw, or reject with, a `Refusal`. */
export type Handle = (name: unknown, payload: unknown) => Promise<Answer> | Answer;

type Declared = Pick<Command, "who" | "cost">;

/** One that is not in the contract will be refused, and is paced as a player's. */
function declarationOf(name: string): Declared {
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name as CommandName] : { who: "seated", cost: "action" };
}

function gapOf({ who, cost }: Declared): number {
  if (who === "dealer") return GAP_MS.dealer;
  return cost === "signal" ? GAP_MS.signal : cost === "read" ? GAP_MS.join : GAP_MS.play;
}

/** Paces each address's commands, and charges it for what they store and for the tables that it keeps dealing. */
export class Meter {
  /** By address, then by table. */
  readonly #visits = new Map<string, Map<string, Visit>>();
  readonly #timer = setInterval(() => this.#chargeForRounds(), SHORTEST_ROUND_MS).unref();

  constructor(
    private readonly services: Pick<Services, "store" | "node" | "keys" | "telemetry">,
    private readonly costs: Costs,
  ) {}

  stop(): void {
    clearInterval(this.#timer);
  }

  /** Commands reach the connection in the order in which they came, so nothing is read before one is passed on. */
  handlerFor(connection: Connection): Handle {
    let { address } = connection;
    let refusals = 0;
    const waitForTurn = (declared: Declared): Promise<void> => {
      try {
        const turn = this.costs.commands.enter(address, gapOf(declared));
        refusals = 0;
        return turn;
      } catch (error) {
        if (++refusals === REFUSALS_IN_A_ROW) connection.wire.cut();
        throw error;
      }
    };
    return async (name, payload) => {
      const sent = (payload ?? {}) as Sent;
      const command = typeof name === "string" ? name : "";
      const declared = declarationOf(command);
      if (command === "table:join" && this.costs.isFree(sent.key, address, this.services.keys)) address = ADMIN;
      const payer = address;
      if (payer !== ADMIN) await waitForTurn(declared);
      if (!connection.wire.socket.connected && NEEDS_CONNECTION.has(command)) return refuse("unavailable");
      if (command === "table:join" && typeof sent.table === "string") return this.#join(connection, payer, sent);
      if (declared.cost !== "action") return connection.handle(name, payload);
      this.#check(payer, declared.who === "dealer" ? 0 : BYTES_KEPT_FOR_DEALERS);
      const answer = await connection.handle(name, payload);
      if (answer.ok) this.charge(payer, command, sent, connection.person?.id);
      return answer;
    };
  }

  /** For one who sits down to bet with no socket. Their address pays for the table's rounds for `holdMs`. */
  call(address: string, player: string, table: string, holdMs: number, sit: () => Promise<Answer>): Promise<Answer> {
    this.#check(address, BYTES_KEPT_FOR_DEALERS);
    return this.#arrive(address, table, player, sit, (visit) => {
      visit.calledUntil = Math.max(visit.calledUntil, elapsedMs() + holdMs);
    });
  }

  #check(address: string, kept: number): void {
    if (address !== ADMIN) this.costs.bytes.check(address, kept);
  }

  #visitsOf(address: string): Map<string, Visit> {
    const visits = this.#visits.get(address) ?? new Map<string, Visit>();
    this.#visits.set(address, visits);
    return visits;
  }

  /** A table in a room counts as a guest's until it is known not to be. */
  #checkNewTable(address: string, table: string): void {
    if (address === ADMIN || !policyOf(roomOf(table)).hasOwner) return;
    const counted = [...this.#visitsOf(address).values()].filter(({ isGuests }) => isGuests !== false);
    if (counted.length >= GUESTS_TABLES_AN_ADDRESS) throw new Refusal(tooMany("tables", 10));
    this.#check(address, 0);
  }

  #join(connection: Connection, address: string, sent: Sent): Promise<Answer> {
    const player = sent.role === "player" ? connection.person?.id : undefined;
    const join = (): Promise<Answer> | Answer => connection.handle("table:join", sent);
    return this.#arrive(address, sent.table, player, join, (visit) => visit.connections.add(connection));
  }

  /** The table counts from before the answer, so that arrivals at once cannot pass the cap together. */
  async #arrive(
    address: string,
    table: string,
    player: string | undefined,
    arrive: () => Promise<Answer> | Answer,
    stay: (visit: Visit) => void,
  ): Promise<Answer> {
    const visits = this.#visitsOf(address);
    const known = visits.get(table);
    if (!known) this.#checkNewTable(address, table);
    if (player && !known?.seated.has(player)) this.#check(address, 0);
    const visit = known ?? new Visit(table);
    visits.set(table, visit);
    visit.joinsInFlight++;
    let answer: Answer | undefined;
    try {
      answer = await arrive();
    } finally {
      visit.joinsInFlight--;
      // So that tables which are not there, or not open to this address, use up none of its share.
      if (visit.isEmpty && !known && !answer?.ok) visits.delete(table);
    }
    if (!answer.ok) return answer;
    if (player && !visit.seated.has(player)) this.costs.bytes.charge(address, BYTES.seat);
    if (player) visit.seated.add(player);
    stay(visit);
    if (!known) this.#inspect(table, visit);
    return answer;
  }

  /** Learns whose table it is. One of a guest's that was stored with times that are too short is given longer ones. */
  #inspect(table: string, visit: Visit): void {
    if (visit.isGuests !== null) return;
    const { store, node } = this.services;
    this.#inBackground(async () => {
      const isGuests = !!(await readRoom(store, roomOf(table)))?.maker;
      const view = isGuests ? await readView(store, table) : null;
      const mayBeFast = view?.closed === false && (view.pending || Object.keys(raisedTimes(view.timing)).length > 0);
      if (!mayBeFast || (await node.ask(table, { name: "slowDown" })).ok) visit.isGuests = isGuests;
    });
  }

  /** A player who has a seat may bet without joining, so the visit may be new. */
  charge(address: string, name: string, sent: Sent, player: string | undefined): void {
    const visits = this.#visitsOf(address);
    const visit = visits.get(sent.table) ?? new Visit(sent.table);
    visits.set(sent.table, visit);
    this.costs.bytes.charge(address, visit.priceOf(name, sent, player));
    if (!visit.addsNote(name, sent)) return;
    this.#inBackground(async () => {
      const view = await readView(this.services.store, sent.table);
      const bytesEach = name === "dealer:correct" ? BYTES.repayment : BYTES.note;
      if (view) this.costs.bytes.charge(address, priceOfNote(view, sent.reason, bytesEach));
    });
  }

  #inBackground(work: () => Promise<void>): void {
    work().catch((error: unknown) => refusalFor(error, this.services.telemetry));
  }

  /** A seat can be held for hours, and no socket tells a caller's address that the table has gone. */
  #endCallsIfClosed(table: string, visit: Visit): void {
    this.#inBackground(async () => {
      if ((await readView(this.services.store, table))?.closed !== false) visit.calledUntil = 0;
    });
  }

  /** A table deals for as long as anybody is at it, and finishes its round after they have gone. */
  #chargeForRounds(): void {
    for (const [address, visits] of this.#visits) {
      for (const [table, visit] of visits) {
        if (visit.isGuests) this.costs.bytes.charge(address, BYTES.watching);
        for (const connection of visit.connections) if (!connection.isAt(table)) visit.connections.delete(connection);
        if (visit.isGuests && visit.calledUntil > elapsedMs()) this.#endCallsIfClosed(table, visit);
        if (visit.isEmpty) visits.delete(table);
        else this.#inspect(table, visit);
      }
      if (visits.size === 0) this.#visits.delete(address);
    }
  }
}
