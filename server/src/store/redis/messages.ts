import { type Messages, StoreUnavailable } from "../store.ts";
import { answered, type Client, type RedisLink } from "./link.ts";
import { ROOT } from "./scripts.ts";

export class RedisMessages implements Messages {
  /** Channels span Redis's databases, so two installations on one Redis would otherwise hear each other. */
  readonly channelPrefix: string;
  /** Rises whenever the subscriber has had to connect again. */
  epoch = 0;
  readonly #listeners = new Map<string, (message: string) => void>();
  /** Each channel's latest subscribe or unsubscribe. node-redis can lose a listener if two of them overlap. */
  readonly #changes = new Map<string, Promise<unknown>>();

  constructor(
    private readonly link: RedisLink,
    private readonly subscriber: Client,
  ) {
    this.channelPrefix = `${ROOT}db${subscriber.options.database ?? 0}:`;
    subscriber.on("ready", () => this.epoch++);
  }

  async subscribe(channel: string, listener: (message: string) => void): Promise<void> {
    this.checkListening();
    const name = this.channelPrefix + channel;
    this.#listeners.set(name, listener);
    await answered(this.#inTurn(name, () => this.subscriber.subscribe(name, this.#deliver)));
  }

  unsubscribe(channel: string): void {
    this.#listeners.delete(this.channelPrefix + channel);
    this.#stopListening(this.channelPrefix + channel);
  }

  async publish(channel: string, message: string): Promise<void> {
    await this.link.send(["PUBLISH", this.channelPrefix + channel, message]);
  }

  checkListening(): void {
    if (!this.subscriber.isReady) throw new StoreUnavailable("not connected to Redis");
  }

  readonly #deliver = (message: string, channel: string): void => {
    const listener = this.#listeners.get(channel);
    if (listener) listener(message);
    else this.#stopListening(channel);
  };

  #stopListening(channel: string): void {
    // If Redis is away, the channel's next message brings us back here.
    if (this.subscriber.isReady) this.#inTurn(channel, () => this.subscriber.unsubscribe(channel)).catch(() => {});
  }

  #inTurn(channel: string, change: () => Promise<unknown>): Promise<unknown> {
    const changed = this.#changes.get(channel)?.then(change) ?? change();
    const forget = (): unknown => this.#changes.get(channel) === turn && this.#changes.delete(channel);
    const turn: Promise<unknown> = changed.then(forget, forget);
    this.#changes.set(channel, turn);
    return changed;
  }
}
