import type { Person } from "@baccarat/shared";
import type { Request } from "express";
import { type Place, placeOf } from "../access/keys.ts";
import { authenticate, isToken } from "../access/players.ts";
import { checkMayWatch, identify, type Watcher, whyKeptOut } from "../access/watchers.ts";
import { findGuestOf } from "../rooms/guests.ts";
import { findTypedRoom } from "../rooms/rooms.ts";
import type { Services } from "../services.ts";
import type { StoredGuest, StoredRoom } from "../store/records.ts";
import { RoomChange } from "../store/repositories/room-change.ts";
import { bearerOf } from "./requests.ts";

type RoomRequest = Request<{ room: string }>;

/** The room that a request names, for each kind of caller. Every route under `/rooms/:room` begins with one of these. */
export class RoomAccess {
  constructor(private readonly services: Services) {}

  anyone(request: RoomRequest): Promise<StoredRoom> {
    const { store, limits, addressOf } = this.services;
    return findTypedRoom(store, request.params.room, limits.wrongCodes, addressOf(request));
  }

  /** A guest, staff or a wall; and anyone while the door is open. */
  async watcher(request: RoomRequest): Promise<StoredRoom> {
    const room = await this.anyone(request);
    await this.#checkMayWatch(request, { room: room.id });
    return room;
  }

  /** The same for a route that names a table. */
  tableWatcher(request: Request<{ id: string }>): Promise<void> {
    return this.#checkMayWatch(request, placeOf(request.params.id));
  }

  /** At an open door a key is not looked at, so that a screen which keeps asking with an old one counts as no guesser. */
  async identify(request: Request, place: Place): Promise<Watcher> {
    const bearer = bearerOf(request);
    if (bearer && !isToken(bearer) && !(await whyKeptOut(this.services, place, {}))) return {};
    return identify(this.services, place, bearer, this.services.addressOf(request));
  }

  async #checkMayWatch(request: Request, place: Place): Promise<void> {
    await checkMayWatch(this.services, place, await this.identify(request, place));
  }

  async player(request: RoomRequest): Promise<[room: string, player: Person]> {
    const player = await authenticate(this.services.store, bearerOf(request));
    const room = await this.anyone(request);
    if (room.maker === player.id) this.services.hosts.note(room);
    return [room.id, player];
  }

  async guest(request: RoomRequest): Promise<[room: string, guest: StoredGuest]> {
    const [room, player] = await this.player(request);
    return [room, await findGuestOf(this.services.store, room, player.id)];
  }

  async host(request: RoomRequest): Promise<StoredRoom> {
    const { store, keys, hosts, addressOf } = this.services;
    const room = await this.anyone(request);
    await keys.admitHost(room.id, bearerOf(request), addressOf(request));
    if (!keys.isAdmin(bearerOf(request))) hosts.note(room);
    if (room.maker && request.method !== "GET") await new RoomChange(room.id).markUsed().save(store);
    return room;
  }
}
