import type { ErrorBody } from "@baccarat/shared";
import { REMOVED } from "../house/players.ts";
import { PLAYER_REMOVED, playerChannel } from "../store/layout.ts";
import type { Store } from "../store/store.ts";
import { packetOf, type Wire } from "./wire.ts";

/** Takes what is private to each of a player's sockets on this node, whichever table it came from. */
export class PrivateLines {
  readonly #lines = new Map<string, { wires: Set<Wire>; subscribed: Promise<void> | null }>();

  constructor(private readonly store: Store) {}

  /** Resolves once the socket hears every later update. Calling it again retries a subscription that failed. */
  open(player: string, wire: Wire): Promise<void> {
    const line = this.#lines.get(player) ?? { wires: new Set(), subscribed: null };
    this.#lines.set(player, line);
    line.wires.add(wire);
    line.subscribed ??= this.store
      .subscribe(playerChannel(player), (message) => deliver(line.wires, message))
      .catch((error: unknown) => {
        line.subscribed = null;
        throw error;
      });
    return line.subscribed;
  }

  close(player: string, wire: Wire): void {
    const line = this.#lines.get(player);
    if (!line?.wires.delete(wire) || line.wires.size > 0) return;
    this.#lines.delete(player);
    this.store.unsubscribe(playerChannel(player));
  }
}

export function signOut({ socket }: Wire, error: ErrorBody): void {
  socket.emit("you:signedOut", { error });
  socket.disconnect();
}

function deliver(wires: Set<Wire>, message: string): void {
  if (message === PLAYER_REMOVED) {
    for (const wire of [...wires]) signOut(wire, REMOVED.error);
    return;
  }
  const packet = packetOf("you:update", message);
  for (const wire of wires) {
    wire.gather();
    wire.send(packet);
  }
}
