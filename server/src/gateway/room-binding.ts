import { MAIN, policyOf, Refusal, refuse, roomOf } from "@baccarat/shared";
import type { SignedIn } from "../access/players.ts";
import { requireNotBarred } from "../rooms/guests.ts";
import { guestChannel } from "../store/repositories/channels.ts";
import { readGuestOf } from "../store/repositories/guests.ts";
import type { Store } from "../store/store.ts";
import type { GuestChannels } from "./guest-channels.ts";
import type { Retries } from "./retries.ts";
import type { Wire } from "./wire.ts";

/**
 * The room that a socket belongs to, and its player's guest there. A client keeps whichever balance has the
 * highest version, so a socket is never sent those of two rooms.
 */
export class RoomBinding {
  #room: string | null;
  #guest: string | null = null;
  #channel: string | null = null;
  #hasLostGuest = false;

  constructor(
    private readonly services: { store: Store; channels: GuestChannels; retries: Retries },
    private readonly wire: Wire,
    private readonly player: SignedIn | null,
  ) {
    this.#room = player?.member?.room ?? null;
  }

  /** The one whose updates it hears. */
  get room(): string {
    return this.#room ?? MAIN;
  }

  /** Throws if the socket belongs to another room. */
  check(room: string): void {
    if (this.#hasLostGuest) throw new Refusal("not-seated");
    if (this.#room !== null && this.#room !== room) throw new Refusal("other-room");
  }

  /** Without a read: the guest at this table, if the socket has found one. Throws for another room's table. */
  knownGuestAt(table: string): string | null {
    this.check(roomOf(table));
    return this.#guest;
  }

  /** Null if the player has not entered this room. Otherwise the socket now belongs to it. */
  async bindGuestIn(room: string): Promise<string | null> {
    this.check(room);
    if (!this.player || this.#guest) return this.#guest;
    const guest = policyOf(room).hasGuestIds
      ? requireNotBarred(await readGuestOf(this.services.store, room, this.player.id))
      : this.player;
    if (guest) await this.bind(room, guest.id);
    return this.#guest;
  }

  /** Resolves once the socket hears that guest's updates, and no other room's. */
  async bind(room: string, guest = this.#guest): Promise<void> {
    const isNew = guest !== this.#guest;
    this.#room = room;
    this.#guest = guest;
    await this.listen();
    // A change that was made before the socket could hear of it.
    if (isNew) await this.#recheck();
  }

  recheckSoon(): void {
    this.services.retries.run(() => this.#recheck(), this);
  }

  /** Ends the connection if its guest has been removed or is no longer its player's. */
  async #recheck(): Promise<void> {
    const [room, known] = [this.#room, this.#guest];
    if (!this.player || !room || !known || !policyOf(room).hasGuestIds) return;
    const guest = await readGuestOf(this.services.store, room, this.player.id);
    if (guest?.id === known && !guest.barred) return;
    this.#hasLostGuest = true;
    // One who has taken up another guest comes back as that one.
    if (guest && !guest.barred) this.wire.cut();
    else this.wire.signOut(refuse(guest ? "guest-removed" : "guest-moved").error);
  }

  /** Until the socket belongs to a room, it hears its player's updates in `main`. */
  async listen(): Promise<void> {
    if (!this.player || !this.wire.socket.connected) return;
    const guest = this.#room ? this.#guest : this.player.id;
    const channel = guest && guestChannel(this.room, guest);
    if (channel !== this.#channel) this.end();
    this.#channel = channel;
    if (channel) await this.services.channels.open(channel, this.wire, () => this.recheckSoon());
  }

  end(): void {
    if (this.#channel) this.services.channels.close(this.#channel, this.wire);
  }
}
