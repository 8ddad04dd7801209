import {
  type ActionName,
  type Answer,
  type CommandName,
  type Joined,
  type Payload,
  type Person,
  Refusal,
  refuse,
  type TableView,
  type You,
} from "@baccarat/shared";
import { COMMAND_SCHEMAS, parse } from "@baccarat/shared/schemas";
import { findPlayer, personOf, present } from "../house/players.ts";
import { readPlace, readRoster, readView } from "../house/tables.ts";
import { MAX_TABLES_A_SOCKET } from "../limits.ts";
import type { Services } from "../services.ts";
import type { TableRequest } from "../table/requests.ts";
import type { PrivateLines } from "./private-lines.ts";
import { type Member, type Room, SPECTATOR } from "./room.ts";
import type { Wire } from "./wire.ts";

export interface Floor extends Services {
  lines: PrivateLines;
  /** The room of a table, made if this node has none yet. */
  roomOf: (table: string) => Room;
}

function checkOpen(view: TableView): TableView {
  if (view.closed) throw new Refusal("table-closed");
  return view;
}

/** One connection: who it is, where it has joined, and what it may therefore send. */
export class Session {
  #rooms: Room[] = [];
  #leftAsOnlooker: string[] = [];
  /** The join or leave in progress. Later commands wait for it, so a client need not. */
  #moving: Promise<unknown> | null = null;

  constructor(
    private readonly floor: Floor,
    readonly wire: Wire,
    readonly person: Person | null,
    private readonly address: string,
  ) {}

  /** May throw, or reject with, a `Refusal`. */
  handle(name: unknown, raw: unknown): Promise<Answer> | Answer {
    if (typeof name !== "string" || !Object.hasOwn(COMMAND_SCHEMAS, name)) {
      return refuse("unknown-command", { command: String(name).slice(0, 60) });
    }
    if (name === "link:ping") return { ok: true };
    const command = name as Exclude<CommandName, "link:ping">;
    const payload = parse<Payload<typeof command>>(COMMAND_SCHEMAS[command], raw);
    if (command === "table:join") return this.#inTurn(() => this.#join(payload as Payload<"table:join">));
    if (command === "table:leave") return this.#inTurn(() => this.#leave(payload));
    return this.#moving ? this.#moving.then(() => this.#act(command, payload)) : this.#act(command, payload);
  }

  end(): void {
    for (const room of this.#rooms) room.remove(this.wire);
    this.#rooms = [];
    if (this.person) this.floor.lines.close(this.person.id, this.wire);
  }

  #inTurn(move: () => Promise<Answer>): Promise<Answer> {
    const answer = this.#moving ? this.#moving.then(move) : move();
    const finish = (): void => {
      if (this.#moving === moving) this.#moving = null;
    };
    const moving = answer.then(finish, finish);
    this.#moving = moving;
    return answer;
  }

  #roomAt(table: string): Room | undefined {
    return this.#rooms.find((room) => room.table === table);
  }

  #memberAt(table: string): Member | undefined {
    return this.#roomAt(table)?.members.get(this.wire);
  }

  async #join({ table, role, key }: Payload<"table:join">): Promise<Answer<Joined>> {
    if (!this.#roomAt(table) && this.#rooms.length >= MAX_TABLES_A_SOCKET) {
      return refuse("too-many-tables", { limit: MAX_TABLES_A_SOCKET });
    }
    const room = this.floor.roomOf(table);
    const joined = await room.admit(this.wire, async () => {
      if (role === "player") return this.#takeSeat(table);
      const view = checkOpen(await readView(this.floor.store, table));
      if (role === "spectator") return { view, you: null, member: SPECTATOR };
      const staff = await this.floor.keys.admitDealer(table, key, this.address);
      return { view, you: null, member: { role, staff } };
    });
    if (!joined) return refuse("unavailable");
    if (!this.#roomAt(table)) this.#rooms = [...this.#rooms, room];
    return { ok: true, view: joined.view, you: joined.you, serverTime: this.floor.node.clock.now() };
  }

  async #takeSeat(table: string): Promise<{ view: TableView; you: You; member: Member }> {
    const { person, floor } = this;
    if (!person) throw new Refusal("bad-token");
    if (this.wire.socket.connected) await floor.lines.open(person.id, this.wire);
    // One who has a seat comes back to it even while the table is between owners.
    let place = await readPlace(floor.store, table, person.id);
    checkOpen(place.view);
    if (place.you.seat === null) {
      // The name may have changed since this connection was made.
      const current = personOf(present(await findPlayer(floor.store, person.id)));
      const answer = await floor.node.ask(table, { name: "sit", person: current });
      if (!answer.ok) throw new Refusal(answer);
      place = await readPlace(floor.store, table, person.id);
    }
    return { ...place, member: { role: "player", player: person.id } };
  }

  async #leave({ table, holdSeat, seen }: Payload<"table:leave">): Promise<Answer> {
    const member = this.#memberAt(table);
    // One who only watched in this tab may be seated in another, and neither this leave nor its repeat may unseat them.
    if (member) this.#leftAsOnlooker = this.#leftAsOnlooker.filter((each) => each !== table);
    if (member && member.role !== "player") this.#leftAsOnlooker.push(table);
    if (this.person && !holdSeat && !this.#leftAsOnlooker.includes(table)) {
      const answer = await this.floor.node.ask(table, { name: "stand", player: this.person.id, seen });
      if (!answer.ok && answer.error.code !== "table-closed") return answer;
    }
    this.#roomAt(table)?.remove(this.wire);
    this.#rooms = this.#rooms.filter((room) => room.table !== table);
    return { ok: true };
  }

  #act(name: ActionName | "dealer:roster", payload: { table: string }): Promise<Answer> | Answer {
    const { node, store, limits } = this.floor;
    const { table } = payload;
    const member = this.#memberAt(table);
    if (name.startsWith("dealer:")) {
      if (member?.role !== "dealer") return refuse("not-dealer");
      if (name === "dealer:roster") return readRoster(store, table).then((roster) => ({ ok: true, ...roster }));
      return node.ask(table, { name, payload, staff: member.staff } as TableRequest);
    }
    // No join is needed: a stock client replays its commands on reconnecting, and the table knows who is seated.
    if (!this.person || (member && member.role !== "player")) return refuse("not-seated");
    const request = { name, payload, player: this.person.id } as TableRequest;
    if (name === "chat:send") return limits.chat.spend(this.person.id).then(() => node.ask(table, request));
    return node.ask(table, request);
  }
}
