import { MAIN, type Person, Refusal, refuse, roomOf } from "@baccarat/shared";
import { requireNotBarred } from "../rooms/guests.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import type { Store } from "../store/store.ts";
import { type GuestChannels, signOut } from "./guest-channels.ts";
import type { Retries } from "./retries.ts";
import type { Wire } from "./wire.ts";

/**
 * The room that a socket belongs to, and its player's guest there. A client keeps whichever balance has the
 * highest version, so a socket is never sent those of two rooms.
 */
export class RoomBinding {
  #room: string | null = null;
  #guest: string | null = null;
  #isOusted = false;

  constructor(
    private readonly store: Store,
    private readonly channels: GuestChannels,
    private readonly retries: Retries,
    private readonly wire: Wire,
    private readonly player: Person | null,
  ) {}

  /** Throws if the socket belongs to another room than this table's. */
  check(table: string): string {
    return this.#checkRoom(roomOf(table));
  }

  #checkRoom(room: string): string {
    if (this.#isOusted) throw new Refusal("not-seated");
    if (this.#room !== null && this.#room !== room) throw new Refusal("other-room");
    return room;
  }

  /** Without a read: the guest at this table, if the socket already belongs to its room and has one. */
  knownGuestAt(table: string): string | null {
    return this.check(table) === this.#room ? this.#guest : null;
  }

  /** Null if the player has not entered this table's room. Otherwise the socket now belongs to it. */
  bindGuestAt(table: string): Promise<string | null> {
    return this.bindGuestIn(roomOf(table));
  }

  async bindGuestIn(room: string): Promise<string | null> {
    this.#checkRoom(room);
    if (!this.player || this.#guest) return this.#guest;
    const guest = room === MAIN ? this.player : requireNotBarred(await readGuestOf(this.store, room, this.player.id));
    if (guest) await this.bind(room, guest.id);
    return this.#guest;
  }

  /** Resolves once the socket hears that guest's updates, and no other room's. */
  async bind(room: string, guest?: string): Promise<void> {
    const isNew = room !== MAIN && guest !== undefined && guest !== this.#guest;
    if (isNew && this.#guest) this.channels.close({ room, guest: this.#guest }, this.wire);
    this.#room = room;
    this.#guest = room === MAIN ? (this.player?.id ?? null) : (guest ?? this.#guest);
    await this.listen();
    // A change that was made before the socket could hear of it.
    if (isNew) await this.#recheck();
  }

  recheckSoon(): void {
    this.retries.run(() => this.#recheck(), this);
  }

  /** Ends the connection if its guest has been removed or is no longer its player's. */
  async #recheck(): Promise<void> {
    const [room, known] = [this.#room, this.#guest];
    if (!this.player || !room || room === MAIN || !known) return;
    const guest = await readGuestOf(this.store, room, this.player.id);
    if (guest?.id === known && !guest.barred) return;
    this.#isOusted = true;
    // One who has taken up another guest comes back as that one.
    if (guest && !guest.barred) this.wire.cut();
    else signOut(this.wire, refuse(guest ? "guest-removed" : "guest-moved").error);
  }

  /** Its player's line in `main` stays open in any room, since a removal is told there. */
  async listen(): Promise<void> {
    if (!this.player || !this.wire.socket.connected) return;
    const room = this.#room ?? MAIN;
    const onGuestChanged = (): void => this.recheckSoon();
    await Promise.all([
      this.channels.open({ room: MAIN, guest: this.player.id }, this.wire, { takesUpdates: room === MAIN }),
      room !== MAIN &&
        this.#guest &&
        this.channels.open({ room, guest: this.#guest }, this.wire, { takesUpdates: true, onGuestChanged }),
    ]);
  }

  end(): void {
    if (this.player) this.channels.close({ room: MAIN, guest: this.player.id }, this.wire);
    if (this.#room && this.#guest) this.channels.close({ room: this.#room, guest: this.#guest }, this.wire);
  }
}
