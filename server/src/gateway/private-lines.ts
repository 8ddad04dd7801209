import { refuse } from "@baccarat/shared";
import type { Socket } from "socket.io";
import { PLAYER_REMOVED, playerChannel } from "../store/layout.ts";
import type { Store } from "../store/store.ts";
import { gather, packetOf, send } from "./wire.ts";

/** Takes what is private to each of a player's sockets on this node, whichever table it came from. */
export class PrivateLines {
  readonly #lines = new Map<string, { sockets: Set<Socket>; subscribed: Promise<void> | null }>();

  constructor(private readonly store: Store) {}

  /** Resolves once the socket hears every later update. Calling it again retries a subscription that failed. */
  open(player: string, socket: Socket): Promise<void> {
    const line = this.#lines.get(player) ?? { sockets: new Set(), subscribed: null };
    this.#lines.set(player, line);
    line.sockets.add(socket);
    line.subscribed ??= this.store
      .subscribe(playerChannel(player), (message) => deliver(line.sockets, message))
      .catch((error: unknown) => {
        line.subscribed = null;
        throw error;
      });
    return line.subscribed;
  }

  close(player: string, socket: Socket): void {
    const line = this.#lines.get(player);
    if (!line?.sockets.delete(socket) || line.sockets.size > 0) return;
    this.#lines.delete(player);
    this.store.unsubscribe(playerChannel(player));
  }
}

export function signOut(socket: Socket): void {
  socket.emit("you:signedOut", { error: refuse("bad-token").error });
  socket.disconnect();
}

function deliver(sockets: Set<Socket>, message: string): void {
  if (message === PLAYER_REMOVED) {
    for (const socket of [...sockets]) signOut(socket);
    return;
  }
  const packet = packetOf("you:update", message);
  for (const socket of sockets) {
    gather(socket);
    send(socket, packet);
  }
}
