import type { Server as HttpServer, IncomingMessage } from "node:http";
import { type Answer, Refusal, refuse } from "@baccarat/shared";
import { Server, type Socket } from "socket.io";
import { ANSWER_WITHIN_MS } from "../cluster/node.ts";
import { authenticate } from "../house/players.ts";
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, OverLimit, tooMany } from "../limits.ts";
import { refusalFor, type Services } from "../services.ts";
import { PrivateLines, signOut } from "./private-lines.ts";
import { Room } from "./room.ts";
import { type Floor, Session } from "./session.ts";
import { Turnstile } from "./turnstile.ts";
import { Wire } from "./wire.ts";

const BACKLOG_CHECK_MS = 500;
/** Even refusals cost time, so a connection that sends this many commands past its limit in a second is cut. */
const FLOOD = 2_000;
/** Connections past an address's cap that may wait to be told why; any more are refused at the handshake. */
const WAITING_FOR_REFUSAL = 100;
const WARN_EVERY_MS = 60_000;

/** Socket.IO: admits connections, limits them, and answers every command. */
export class Gateway {
  readonly #io: Server;
  readonly #floor: Floor;
  readonly #rooms = new Map<string, Room>();
  readonly #sessions = new Set<Session>();
  readonly #connectionsByAddress = new Map<string, number>();
  readonly #turnstile = new Turnstile();
  readonly #backlogTimer: NodeJS.Timeout;
  #nextWarningAt = 0;

  constructor(http: HttpServer, services: Services) {
    this.#floor = { ...services, lines: new PrivateLines(services.store), roomOf: (table) => this.#roomOf(table) };
    this.#io = new Server(http, {
      serveClient: false,
      maxHttpBufferSize: MAX_MESSAGE_BYTES,
      connectTimeout: 10_000,
      allowRequest: (request, decide) =>
        this.#turnstile.queue(request, () => {
          const isFarOver = this.#excess(request) >= WAITING_FOR_REFUSAL;
          decide(isFarOver ? "Too many connections from this address" : null, !isFarOver);
        }),
    });
    this.#io.engine.on("connection", (connection: Socket["conn"]) => this.#count(connection));
    this.#io.engine.on("connection_error", ({ req }: { req: IncomingMessage }) => this.#warnOfMissingUpgrade(req));
    this.#io.use((socket, next) => {
      this.#admit(socket).then(next, (cause: unknown) => {
        const { error } = this.#counted(refusalFor(cause, services.telemetry));
        // A stock client gives up after a refusal, but tries again after a lost link.
        if (error.code === "unavailable") socket.conn.close();
        else next(Object.assign(new Error(error.message), { data: error }));
      });
    });
    this.#io.on("connection", (socket) => this.#serve(socket.data as Session));
    services.node.on("availability", (available) => this.#tellAvailability(available));
    this.#backlogTimer = setInterval(() => this.#dropSlowClients(), BACKLOG_CHECK_MS);
  }

  /** Drops every link without Socket.IO's goodbye, which would tell stock clients not to reconnect. */
  close(): void {
    clearInterval(this.#backlogTimer);
    for (const { wire } of this.#sessions) wire.cut();
    this.#io.engine.close();
  }

  #roomOf(table: string): Room {
    const room = this.#rooms.get(table) ?? new Room(table, this.#floor, () => this.#rooms.delete(table));
    this.#rooms.set(table, room);
    return room;
  }

  #warnOfMissingUpgrade({ url = "", headers }: IncomingMessage): void {
    const isUpgrade = headers.upgrade && /upgrade/i.test(headers.connection ?? "");
    if (isUpgrade || !url.includes("transport=websocket") || performance.now() < this.#nextWarningAt) return;
    this.#nextWarningAt = performance.now() + WARN_EVERY_MS;
    this.#floor.telemetry.log.warn(
      "A WebSocket request came without its upgrade, so that page cannot reach a table. " +
        "A proxy must use HTTP/1.1 and pass on the Upgrade and Connection headers",
    );
  }

  #excess(request: IncomingMessage): number {
    const { addressOf, limits } = this.#floor;
    return (this.#connectionsByAddress.get(addressOf(request)) ?? 0) - limits.connectionsAnAddress;
  }

  #count(connection: Socket["conn"]): void {
    const address = this.#floor.addressOf(connection.request);
    const add = (change: number): void => {
      const count = (this.#connectionsByAddress.get(address) ?? 0) + change;
      if (count === 0) this.#connectionsByAddress.delete(address);
      else this.#connectionsByAddress.set(address, count);
      this.#floor.telemetry.connections.inc(change);
    };
    add(1);
    connection.once("close", () => add(-1));
  }

  async #admit(socket: Socket): Promise<undefined> {
    const { store, addressOf } = this.#floor;
    if (this.#excess(socket.request) > 0) throw new Refusal(tooMany("connections", 10));
    const { token } = socket.handshake.auth as { token?: unknown };
    const person = token ? await authenticate(store, token) : null;
    socket.data = new Session(this.#floor, new Wire(socket), person, addressOf(socket.request));
  }

  #serve(session: Session): void {
    const { wire, person } = session;
    const { socket } = wire;
    this.#sessions.add(session);
    // If the store is away, the player's next join tries again.
    if (person) this.#floor.lines.open(person.id, wire).catch(() => {});
    socket.onAny((name: unknown, ...args: unknown[]) => {
      const acknowledge = typeof args.at(-1) === "function" ? (args.pop() as (answer: Answer) => void) : null;
      // Socket.IO sends only the first of these two answers.
      const timer = setTimeout(() => acknowledge?.(this.#counted(refuse("unavailable"))), ANSWER_WITHIN_MS);
      void this.#answer(session, name, args[0]).then((answer) => {
        clearTimeout(timer);
        if (name === "bet:set") wire.gather();
        acknowledge?.(this.#counted(answer));
      });
    });
    socket.on("disconnect", () => {
      this.#sessions.delete(session);
      session.end();
    });
  }

  async #answer(session: Session, name: unknown, payload: unknown): Promise<Answer> {
    const { commands } = this.#floor.limits;
    try {
      if (commands.size > 0) await commands.spend(session.wire.socket.id);
      return await session.handle(name, payload);
    } catch (error) {
      if (error instanceof OverLimit && error.attempts === commands.size + FLOOD) session.wire.cut();
      return refusalFor(error, this.#floor.telemetry);
    }
  }

  #counted<Given extends Answer>(answer: Given): Given {
    if (!answer.ok) this.#floor.telemetry.refusals.inc({ code: answer.error.code });
    return answer;
  }

  #tellAvailability(available: boolean): void {
    // Whatever fails here is tried again when the store next comes back.
    for (const room of this.#rooms.values()) room.tellAvailability(available).catch(() => {});
    if (!available) return;
    for (const { person, wire } of this.#sessions) {
      if (!person) continue;
      // The notice of a guest's removal may be among the messages that were missed.
      authenticate(this.#floor.store, wire.socket.handshake.auth.token).catch((error: unknown) => {
        if (error instanceof Refusal) signOut(wire, error.error);
      });
    }
  }

  #dropSlowClients(): void {
    for (const { wire } of this.#sessions) {
      if (wire.backlog <= MAX_BACKLOG_BYTES) continue;
      this.#floor.telemetry.slowClients.inc();
      wire.cut();
    }
  }
}
