import { once } from "../once.ts";
import { GUEST_CHANGED, youUpdateJson } from "../store/repositories/channels.ts";
import type { Messages } from "../store/store.ts";
import { packetOf, type Wire } from "./wire.ts";

/** Each socket, with what it does when its guest has changed. */
type Listeners = Map<Wire, () => void>;

/** Takes what is private to a guest to each of their sockets on this node, whichever table it came from. */
export class GuestChannels {
  readonly #channels = new Map<string, { listeners: Listeners; subscribe: () => Promise<void> }>();

  constructor(private readonly messages: Messages) {}

  /** Resolves once the socket hears every later update. Calling it again retries a subscription that failed. */
  open(name: string, wire: Wire, onGuestChanged: () => void): Promise<void> {
    const known = this.#channels.get(name);
    const listeners: Listeners = known?.listeners ?? new Map();
    const subscribe = known?.subscribe ?? once(() => this.messages.subscribe(name, (text) => deliver(listeners, text)));
    this.#channels.set(name, { listeners, subscribe });
    listeners.set(wire, onGuestChanged);
    return subscribe();
  }

  close(name: string, wire: Wire): void {
    const listeners = this.#channels.get(name)?.listeners;
    if (!listeners?.delete(wire) || listeners.size > 0) return;
    this.#channels.delete(name);
    this.messages.unsubscribe(name);
  }
}

function deliver(listeners: Listeners, message: string): void {
  if (message === GUEST_CHANGED) {
    for (const onGuestChanged of [...listeners.values()]) onGuestChanged();
    return;
  }
  const packet = packetOf("you:update", youUpdateJson(message));
  for (const wire of listeners.keys()) {
    wire.gather();
    wire.send(packet);
  }
}
