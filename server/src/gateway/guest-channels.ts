import type { ErrorBody } from "@baccarat/shared";
import { REMOVED } from "../access/players.ts";
import { GUEST_CHANGED, guestChannel, PLAYER_REMOVED, youUpdateJson } from "../store/repositories/channels.ts";
import type { Messages } from "../store/store.ts";
import { packetOf, type Wire } from "./wire.ts";

export interface Wallet {
  room: string;
  guest: string;
}

interface Listener {
  /** Otherwise it only hears of a removal. */
  takesUpdates: boolean;
  onGuestChanged?: () => void;
}

type Listeners = Map<Wire, Listener>;

/** Takes what is private to a guest to each of their sockets on this node, whichever table it came from. */
export class GuestChannels {
  readonly #lines = new Map<string, { wires: Listeners; subscribed: Promise<void> | null }>();

  constructor(private readonly messages: Messages) {}

  /** Resolves once the socket hears every later update. Calling it again retries a subscription that failed. */
  open({ room, guest }: Wallet, wire: Wire, listener: Listener): Promise<void> {
    const channel = guestChannel(room, guest);
    const line = this.#lines.get(channel) ?? { wires: new Map(), subscribed: null };
    this.#lines.set(channel, line);
    line.wires.set(wire, listener);
    line.subscribed ??= this.messages
      .subscribe(channel, (message) => deliver(line.wires, message))
      .catch((error: unknown) => {
        line.subscribed = null;
        throw error;
      });
    return line.subscribed;
  }

  close({ room, guest }: Wallet, wire: Wire): void {
    const channel = guestChannel(room, guest);
    const line = this.#lines.get(channel);
    if (!line?.wires.delete(wire) || line.wires.size > 0) return;
    this.#lines.delete(channel);
    this.messages.unsubscribe(channel);
  }
}

export function signOut({ socket }: Wire, error: ErrorBody): void {
  socket.emit("you:signedOut", { error });
  socket.disconnect();
}

function deliver(wires: Listeners, message: string): void {
  if (message === PLAYER_REMOVED) {
    for (const wire of [...wires.keys()]) signOut(wire, REMOVED.error);
    return;
  }
  if (message === GUEST_CHANGED) {
    for (const { onGuestChanged } of [...wires.values()]) onGuestChanged?.();
    return;
  }
  const packet = packetOf("you:update", youUpdateJson(message));
  for (const [wire, { takesUpdates }] of wires) {
    if (!takesUpdates) continue;
    wire.gather();
    wire.send(packet);
  }
}
