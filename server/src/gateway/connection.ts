import {
  type ActionName,
  type Answer,
  accepted,
  type CommandName,
  type Joined,
  type LobbyWatch,
  MAIN,
  type Payload,
  personOf,
  Refusal,
  refuse,
  roomOf,
  type SignalName,
  type TableView,
  type You,
} from "@baccarat/shared";
import { COMMANDS, parse } from "@baccarat/shared/contract";
import { placeOf } from "../access/keys.ts";
import { requireNotRemoved, requirePlayer, type SignedIn, signIn } from "../access/players.ts";
import { checkMayWatch, identifyOnSocket, type Watcher } from "../access/watchers.ts";
import type { TableMessage } from "../cluster/mailbox.ts";
import type { Affects } from "../cluster/node.ts";
import { MAX_TABLES_A_SOCKET } from "../limits.ts";
import { enterRoom, requireGuest } from "../rooms/guests.ts";
import { ignoreRefusal, requireRefusal } from "../rooms/refusals.ts";
import { readRoster, readYou, requireOpen, requireOpenView } from "../rooms/table-reads.ts";
import type { Services } from "../services.ts";
import { SERVER } from "../store/store.ts";
import type { TableRequest } from "../table/requests.ts";
import type { Audience, Member } from "./audience.ts";
import type { GuestChannels } from "./guest-channels.ts";
import type { Lobby } from "./lobby.ts";
import type { Retries } from "./retries.ts";
import { RoomBinding } from "./room-binding.ts";
import type { Wire } from "./wire.ts";

export interface GatewayServices extends Services {
  channels: GuestChannels;
  lobby: Lobby;
  retries: Retries;
  /** The audience of a table, made if this node has none yet. */
  audienceOf: (table: string) => Audience;
}

/** A table's owner decides these, and the connection answers the rest. */
type Forwarded = ActionName | SignalName;
type OwnCommand = Exclude<CommandName, Forwarded>;

/** One connection: who it is, where it has joined, and what it may therefore send. */
export class Connection {
  static readonly #HANDLERS: {
    [Name in OwnCommand]: (connection: Connection, payload: Payload<Name>) => Promise<Answer> | Answer;
  } = {
    "link:ping": () => ({ ok: true }),
    "lobby:watch": (connection, payload) => connection.#watchLobby(payload),
    "lobby:leave": ({ services, wire }) => services.lobby.leave(wire),
    "table:join": (connection, payload) => connection.#inTurn(() => connection.#join(payload)),
    "table:leave": (connection, payload) => connection.#inTurn(() => connection.#leave(payload)),
    "table:attend": (connection, { table, looking }) => {
      connection.#audienceAt(table)?.attend(connection.wire, looking);
      return { ok: true };
    },
    "video:publish": (connection, payload) => connection.#publish(payload),
    "dealer:roster": (connection, payload) => connection.#asSender("dealer:roster", payload),
  };

  readonly #binding: RoomBinding;
  #audiences: Audience[] = [];
  #leftWithoutSeat: string[] = [];
  /** The join or leave in progress. Later commands wait for it, so a client need not. */
  #moving: Promise<unknown> | null = null;

  constructor(
    private readonly services: GatewayServices,
    readonly wire: Wire,
    readonly person: SignedIn | null,
    readonly address: string,
  ) {
    this.#binding = new RoomBinding(services, wire, person);
  }

  begin(): void {
    // If the store is away, the player's next join tries again.
    this.#binding.listen().catch(() => {});
  }

  /** For when messages from the store may have been missed, such as the notice of a removal. */
  recheck(affects: Affects): void {
    const { services, wire } = this;
    if (!this.person) return;
    if (affects(this.#binding.room)) this.#binding.recheckSoon();
    if (!affects(SERVER)) return;
    services.retries.run(async () => {
      await signIn(services.store, this.#token).catch((error) => wire.signOut(requireRefusal(error).error));
    }, wire);
  }

  /** May throw, or reject with, a `Refusal`. */
  handle(name: unknown, raw: unknown): Promise<Answer> | Answer {
    if (typeof name !== "string" || !Object.hasOwn(COMMANDS, name)) {
      return refuse("unknown-command", { command: String(name).slice(0, 60) });
    }
    const command = name as CommandName;
    const { takes, cost, who } = COMMANDS[command];
    const payload = cost === "signal" && !("table" in takes.shape) ? {} : parse<object>(takes, raw);
    if (cost === "action" || who === "seated")
      return this.#asSender(command as Forwarded, payload as { table: string });
    return Connection.#HANDLERS[command as OwnCommand](this, payload as never);
  }

  /** Finds out who the sender is at the command's table, if that is not known, and then acts. */
  #asSender(command: Forwarded | "dealer:roster", payload: { table: string }): Promise<Answer> | Answer {
    const act = (): Promise<Answer> | Answer => this.#act(command, payload);
    if (this.#isFromStaff(command, payload.table)) return this.#inTurn(() => this.#checkHost(payload.table)).then(act);
    // No join is needed: a stock client replays its commands on reconnecting, and the table knows who is seated.
    if (this.person && !this.#binding.knownGuestAt(payload.table)) {
      return this.#inTurn(() => this.#binding.bindGuestIn(roomOf(payload.table))).then(act);
    }
    return this.#moving ? this.#moving.then(act) : act();
  }

  isAt(table: string): boolean {
    return !!this.#audienceAt(table);
  }

  end(): void {
    for (const audience of this.#joined()) audience.remove(this.wire);
    this.#audiences = [];
    this.#binding.end();
    this.services.lobby.leave(this.wire);
  }

  #inTurn<Result>(move: () => Promise<Result>): Promise<Result> {
    const answer = this.#moving ? this.#moving.then(move) : move();
    const finish = (): void => {
      if (this.#moving === moving) this.#moving = null;
    };
    const moving = answer.then(finish, finish);
    this.#moving = moving;
    return answer;
  }

  /** A table drops a spectator who may no longer watch it. */
  #joined(): Audience[] {
    return this.#audiences.filter(({ members }) => members.has(this.wire));
  }

  #audienceAt(table: string): Audience | undefined {
    return this.#audiences.find((audience) => audience.table === table && audience.members.has(this.wire));
  }

  #memberAt(table: string): Member | undefined {
    return this.#audienceAt(table)?.members.get(this.wire);
  }

  async #watchLobby(asked: LobbyWatch): Promise<Answer<{ serverTime: number }>> {
    const { wire, person, address } = this;
    const bindGuest = (): Promise<unknown> =>
      this.#inTurn(() => this.#binding.bindGuestIn(asked.room ?? MAIN)).catch(ignoreRefusal);
    const answer = await this.services.lobby.watch({ wire, player: person?.id, address, bindGuest }, asked);
    return answer.ok ? { ok: true, serverTime: this.services.node.clock.now() } : answer;
  }

  #isFromStaff(command: CommandName, table: string): boolean {
    const { who } = COMMANDS[command];
    return who === "dealer" || (who === "seatedOrDealer" && this.#memberAt(table)?.role === "dealer");
  }

  async #publish({ table, key, ...news }: Payload<"video:publish">): Promise<Answer> {
    await this.services.keys.admitCamera(table, key, this.address);
    return this.services.video.publishDirect(this.wire, table, news);
  }

  async #join({ table, role, key, shares = false, holdsCards = true }: Payload<"table:join">): Promise<Answer<Joined>> {
    if (!this.isAt(table) && this.#joined().length >= MAX_TABLES_A_SOCKET) {
      return refuse("too-many-tables", { limit: MAX_TABLES_A_SOCKET });
    }
    const room = roomOf(table);
    this.#binding.check(room);
    const audience = this.services.audienceOf(table);
    const joined = await audience.admit(this.wire, async () => {
      if (role === "player") return this.#takeSeat(room, table, { givesShares: shares, holdsCards });
      // While the store is away, frames are not coming, and a kept view would pass for a live one.
      const isKept = role === "spectator" && this.services.node.isAvailable(room);
      const view = await (isKept ? audience.currentView() : requireOpenView(this.services.store, table));
      const member = await (role === "dealer" ? this.#admitDealer(table, key) : this.#admitSpectator(table, key));
      // A host who has been removed as a guest can still deal.
      await this.#binding.bindGuestIn(room).catch(ignoreRefusal);
      await this.#binding.bind(room);
      return { view, you: null, member };
    });
    if (!joined) return refuse("unavailable");
    if (!this.isAt(table)) this.#audiences = [...this.#joined(), audience];
    const guest = this.#binding.knownGuestAt(table);
    const serverTime = this.services.node.clock.now();
    return { ok: true, view: joined.view, you: joined.you, serverTime, ...(guest && { guest }) };
  }

  /** A room's maker needs no key on a socket that has their token. */
  async #admitDealer(table: string, given: string | undefined): Promise<Member> {
    const { keys } = this.services;
    const room = roomOf(table);
    const key = given ?? ((await keys.isOwnHost(room, this.#token)) ? this.#token : undefined);
    const staff = await keys.admitDealer(table, key, this.address);
    // What is left of it once its key has been replaced.
    const watcher: Watcher = this.person ? { player: this.person.id } : {};
    if (staff !== "host" || keys.isAdmin(key)) return { role: "dealer", staff, watcher };
    return { role: "dealer", staff, watcher, isStillHost: () => keys.isOwnHost(room, key) };
  }

  get #token(): string | undefined {
    return this.person ? (this.wire.socket.handshake.auth.token as string) : undefined;
  }

  async #admitSpectator(table: string, key: string | undefined): Promise<Member> {
    const place = placeOf(table);
    const { services, address, person } = this;
    const watcher = await identifyOnSocket(services, place, { bearer: key, address, player: person?.id });
    await checkMayWatch(services, place, watcher);
    return { role: "spectator", watcher };
  }

  async #checkHost(table: string): Promise<void> {
    const member = this.#memberAt(table);
    if (member?.role === "dealer" && (await member.isStillHost?.()) === false) throw new Refusal("bad-key");
  }

  async #takeSeat(
    room: string,
    table: string,
    device: { givesShares: boolean; holdsCards: boolean },
  ): Promise<{ view: TableView; you: You; member: Member }> {
    const { store, node } = this.services;
    if (!this.person) throw new Refusal("bad-token");
    // Nobody enters by a table that is not there.
    await requireOpenView(store, table);
    const { id: guest } = await enterRoom(store, room, this.person);
    await this.#binding.bind(room, guest);
    // One who has a seat comes back to it even while the table is between owners.
    let found = await readYou(store, table, guest);
    requireOpen(found.view);
    if (found.you.seat === null) {
      // They may have been removed or renamed since this connection was made.
      requireNotRemoved(await requirePlayer(store, this.person.id));
      const person = personOf(await requireGuest(store, room, guest));
      accepted(await node.ask(table, { name: "sit", person }));
      found = await readYou(store, table, guest);
    }
    return { ...found, member: { role: "player", guest, ...device } };
  }

  async #leave({ table, holdSeat, seen }: Payload<"table:leave">): Promise<Answer> {
    const member = this.#memberAt(table);
    // One who only watched in this tab may be seated in another, and neither this leave nor its repeat may unseat them.
    if (member) this.#leftWithoutSeat = this.#leftWithoutSeat.filter((each) => each !== table);
    if (member && member.role !== "player") this.#leftWithoutSeat.push(table);
    const guest =
      holdSeat || this.#leftWithoutSeat.includes(table) ? null : await this.#binding.bindGuestIn(roomOf(table));
    if (guest) {
      const answer = await this.services.node.ask(table, { name: "stand", guest, seen });
      if (!answer.ok && answer.error.code !== "table-closed") return answer;
    }
    this.#audienceAt(table)?.remove(this.wire);
    this.#audiences = this.#audiences.filter((audience) => audience.table !== table);
    return { ok: true };
  }

  #act(name: Forwarded | "dealer:roster", payload: { table: string }): Promise<Answer> | Answer {
    const { node, store, limits } = this.services;
    const { table } = payload;
    const member = this.#memberAt(table);
    if (this.#isFromStaff(name, table)) {
      if (member?.role !== "dealer") return refuse("not-dealer");
      if (name === "dealer:roster") return readRoster(store, table).then((roster) => ({ ok: true, ...roster }));
      return node.ask(table, { name, payload, staff: member.staff } as TableRequest);
    }
    const guest = this.#binding.knownGuestAt(table);
    if (!this.person || !guest || (member && member.role !== "player")) return refuse("not-seated");
    const ask = (): Promise<Answer> => node.ask(table, { name, payload, guest } as TableMessage);
    const allowance = name === "chat:send" ? limits.chat : name === "table:react" && limits.reactions;
    return allowance ? allowance.spend(this.person.id).then(ask) : ask();
  }
}
