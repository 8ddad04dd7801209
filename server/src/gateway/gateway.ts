import type { Server as HttpServer, IncomingMessage } from "node:http";
import { type Answer, Refusal, refuse, roomOf } from "@baccarat/shared";
import { Server, type Socket } from "socket.io";
import { EXPIRED, REMOVED, signIn } from "../access/players.ts";
import { elapsedMs } from "../clock.ts";
import { type Affects, ANSWER_WITHIN_MS } from "../cluster/node.ts";
import { OverLimit, tooMany } from "../costs/allowance.ts";
import { OpenCounts } from "../costs/open-counts.ts";
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES } from "../limits.ts";
import { NOTE_EVERY_MS } from "../rooms/host-presence.ts";
import { refusalFor, type Services } from "../services.ts";
import { ACCESS_CHANNEL, REMOVALS_CHANNEL } from "../store/repositories/channels.ts";
import { SERVER } from "../store/store.ts";
import { Audience } from "./audience.ts";
import { Connection, type GatewayServices } from "./connection.ts";
import { GuestChannels } from "./guest-channels.ts";
import { HandshakeQueue } from "./handshake-queue.ts";
import { Lobby } from "./lobby.ts";
import type { Handle } from "./meter.ts";
import { Retries } from "./retries.ts";
import { Wire } from "./wire.ts";

const BACKLOG_CHECK_MS = 500;
const VIEWERS_CHECK_MS = 60_000;
/** Even refusals cost time, so a connection that sends this many commands past its limit in a second is cut. */
const FLOOD = 2_000;
/** Connections past an address's cap that may wait to be told why; any more are refused at the handshake. */
const WAITING_FOR_REFUSAL = 100;
const WARN_EVERY_MS = 60_000;

/** Socket.IO: admits connections, limits them, and answers every command. */
export class Gateway {
  readonly #io: Server;
  readonly #services: GatewayServices;
  readonly #audiences = new Map<string, Audience>();
  readonly #connections = new Set<Connection>();
  readonly #connectionsByAddress = new OpenCounts();
  readonly #handshakes = new HandshakeQueue();
  readonly #backlogTimer: NodeJS.Timeout;
  readonly #hostsTimer = setInterval(() => this.#lookForHosts(), NOTE_EVERY_MS);
  readonly #viewersTimer = setInterval(() => this.#recheckMediaViewers(), VIEWERS_CHECK_MS);
  #nextWarningAt = 0;

  constructor(http: HttpServer, services: Services) {
    this.#services = {
      ...services,
      channels: new GuestChannels(services.store.messages),
      lobby: new Lobby(services),
      retries: new Retries((err) => services.telemetry.log.error({ err }, "could not bring a client up to date")),
      audienceOf: (table) => this.#audienceOf(table),
    };
    this.#io = new Server(http, {
      serveClient: false,
      // Any site may already open a WebSocket, and neither transport reads a cookie.
      cors: { origin: "*" },
      maxHttpBufferSize: MAX_MESSAGE_BYTES,
      connectTimeout: 10_000,
      allowRequest: (request, decide) =>
        this.#handshakes.queue(request, () => {
          const isFarOver = this.#excess(request) >= WAITING_FOR_REFUSAL;
          decide(isFarOver ? "Too many connections from this address" : null, !isFarOver);
        }),
    });
    this.#io.engine.on("connection", (transport: Socket["conn"]) => this.#count(transport));
    this.#io.engine.on("connection_error", ({ req }: { req: IncomingMessage }) => this.#warnOfMissingUpgrade(req));
    this.#io.use((socket, next) => {
      this.#admit(socket).then(next, (cause: unknown) => {
        const { error } = this.#counted(refusalFor(cause, services.telemetry));
        // A stock client gives up after a refusal, but tries again after a lost link.
        if (error.code === "unavailable") socket.conn.close();
        else next(Object.assign(new Error(error.message), { data: error }));
      });
    });
    this.#io.on("connection", (socket) => this.#serve(socket.data as Connection));
    services.node.on("availability", (available, affects) => this.#tellAvailability(available, affects));
    services.node.on("unheard", (table) => this.#audiences.get(table)?.tellAvailability(true));
    const { retries, store } = this.#services;
    retries.run(() => store.messages.subscribe(ACCESS_CHANNEL, (room) => this.#recheckWatchers(room)));
    retries.run(() => store.messages.subscribe(REMOVALS_CHANNEL, (player) => this.#signOut(player)));
    this.#backlogTimer = setInterval(() => this.#dropSlowAndExpired(), BACKLOG_CHECK_MS);
  }

  /** Drops every link without Socket.IO's goodbye, which would tell stock clients not to reconnect. */
  close(): void {
    clearInterval(this.#backlogTimer);
    clearInterval(this.#hostsTimer);
    clearInterval(this.#viewersTimer);
    this.#services.retries.stop();
    for (const { wire } of this.#connections) wire.cut();
    this.#io.engine.close();
  }

  #audienceOf(table: string): Audience {
    const audience =
      this.#audiences.get(table) ?? new Audience(table, this.#services, () => this.#audiences.delete(table));
    this.#audiences.set(table, audience);
    return audience;
  }

  /** A wall that was opened by a key has no player, so one that is left on does not count as its host. */
  #lookForHosts(): void {
    this.#services.lobby.lookForHosts();
    for (const [table, { members }] of this.#audiences) {
      this.#services.hosts.lookFor(roomOf(table), (host) =>
        [...members].some(
          ([{ socket }, member]) =>
            (socket.data as Connection).person?.id === host || (member.role === "dealer" && !!member.isStillHost),
        ),
      );
    }
  }

  #recheckWatchers(room: string): void {
    this.#services.lobby.recheck(room);
    for (const [table, audience] of this.#audiences) if (roomOf(table) === room) audience.recheckSpectators();
    this.#services.video.recheckViewers(room);
  }

  #recheckMediaViewers(): void {
    for (const room of new Set([...this.#audiences.keys()].map(roomOf))) this.#services.video.recheckMediaViewers(room);
  }

  #signOut(player: string): void {
    for (const { person, wire } of this.#connections) if (person?.id === player) wire.signOut(REMOVED.error);
  }

  #warnOfMissingUpgrade({ url = "", headers }: IncomingMessage): void {
    const isUpgrade = headers.upgrade && /upgrade/i.test(headers.connection ?? "");
    if (isUpgrade || !url.includes("transport=websocket") || elapsedMs() < this.#nextWarningAt) return;
    this.#nextWarningAt = elapsedMs() + WARN_EVERY_MS;
    this.#services.telemetry.log.warn(
      "A WebSocket request came without its upgrade, so that page cannot reach a table. " +
        "A proxy must use HTTP/1.1 and pass on the Upgrade and Connection headers",
    );
  }

  #excess(request: IncomingMessage): number {
    const { addressOf, limits } = this.#services;
    return this.#connectionsByAddress.of(addressOf(request)) - limits.connectionsAnAddress;
  }

  #count(transport: Socket["conn"]): void {
    const { addressOf, telemetry } = this.#services;
    this.#connectionsByAddress.add(addressOf(transport.request), transport);
    telemetry.connections.inc();
    transport.once("close", () => telemetry.connections.dec());
  }

  async #admit(socket: Socket): Promise<undefined> {
    const { store, addressOf } = this.#services;
    if (this.#excess(socket.request) > 0) throw new Refusal(tooMany("connections", 10));
    const { token } = socket.handshake.auth as { token?: unknown };
    const person = token ? await signIn(store, token) : null;
    socket.data = new Connection(this.#services, new Wire(socket), person, addressOf(socket.request));
  }

  #serve(connection: Connection): void {
    const { wire } = connection;
    const { socket } = wire;
    this.#connections.add(connection);
    connection.begin();
    const handle = this.#services.meter?.handlerFor(connection) ?? connection.handle.bind(connection);
    socket.onAny((name: unknown, ...args: unknown[]) => {
      const acknowledge = typeof args.at(-1) === "function" ? (args.pop() as (answer: Answer) => void) : null;
      // Only the first of these two answers is sent.
      const timer = setTimeout(() => acknowledge?.(this.#counted(refuse("unavailable"))), ANSWER_WITHIN_MS);
      void this.#answer(wire, handle, name, args[0]).then((answer) => {
        clearTimeout(timer);
        if (name === "bet:set") wire.gather();
        acknowledge?.(this.#counted(answer));
      });
    });
    socket.on("disconnect", () => {
      this.#connections.delete(connection);
      connection.end();
      this.#services.video.hangUp(wire);
    });
  }

  async #answer(wire: Wire, handle: Handle, name: unknown, payload: unknown): Promise<Answer> {
    const { commands } = this.#services.limits;
    try {
      if (commands.size > 0) await commands.spend(wire.socket.id);
      return await handle(name, payload);
    } catch (error) {
      if (error instanceof OverLimit && error.attempts === commands.size + FLOOD) wire.cut();
      return refusalFor(error, this.#services.telemetry);
    }
  }

  #counted<Given extends Answer>(answer: Given): Given {
    if (!answer.ok) this.#services.telemetry.refusals.inc({ code: answer.error.code });
    return answer;
  }

  #tellAvailability(available: boolean, affects: Affects): void {
    const { lobby, video } = this.#services;
    for (const [table, audience] of this.#audiences) if (affects(roomOf(table))) audience.tellAvailability(available);
    lobby.tellAvailability(available, affects);
    if (!available) return;
    for (const connection of this.#connections) connection.recheck(affects);
    // A room's keys are replaced on the server's shard, and its guests are removed on its own.
    const inDoubt = [...this.#audiences].filter(([table]) => affects(SERVER) || affects(roomOf(table)));
    // Those that were told above recheck by themselves.
    for (const [table, audience] of inDoubt) if (!affects(roomOf(table))) audience.recheckSpectators();
    for (const room of new Set(inDoubt.map(([table]) => roomOf(table)))) video.recheckViewers(room);
  }

  #dropSlowAndExpired(): void {
    const now = Date.now();
    for (const { wire, person } of this.#connections) {
      if (person?.member && person.member.expiresAt <= now) wire.signOut(EXPIRED.error);
      if (wire.backlog <= MAX_BACKLOG_BYTES) continue;
      this.#services.telemetry.slowClients.inc();
      wire.cut();
    }
  }
}
