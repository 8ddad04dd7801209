import AsyncLock from "async-lock";
import { type Messages, SERVER, StoreUnavailable } from "../store.ts";
import { type Client, type Connections, connectOrDestroy } from "./connections.ts";
import type { RedisLink } from "./link.ts";
import { withReplyTimeout } from "./replies.ts";
import { prefixOf, script } from "./scripts.ts";

const RECONNECT_MS = 200;

/** In a cluster every message goes through the primary of this key, so that they keep one order as on a single Redis. */
const HUB = prefixOf(SERVER);

const PUBLISH_ALL = script("for index = 1, #ARGV, 2 do redis.call('PUBLISH', ARGV[index], ARGV[index + 1]) end");

export class RedisMessages implements Messages {
  /** Rises whenever the subscriber has had to connect again. */
  epoch = 0;
  /** How many messages have come. */
  heard = 0;
  readonly #listeners = new Map<string, (message: string) => void>();
  /** By channel. node-redis can lose a listener if a subscribe and an unsubscribe overlap. */
  readonly #lock = new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });
  #subscriber: Client | null = null;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** Channels span Redis's databases, so without the prefix two installations on one Redis would hear each other. */
  constructor(
    private readonly link: RedisLink,
    private readonly connections: Connections,
    readonly channelPrefix: string,
    private readonly isCluster: boolean,
  ) {}

  get followCommits(): boolean {
    return this.isCluster || this.link.primaries.awaitReplicas;
  }

  /** Connects, and from then on does so again whenever the subscriber is lost. */
  async open(): Promise<void> {
    await this.#connect();
    const check = async (): Promise<void> => {
      if (!this.#subscriber?.isReady) await this.#connect().catch(() => {});
      if (!this.#isClosed) this.#timer = setTimeout(check, RECONNECT_MS);
    };
    await check();
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.dropSubscriber();
  }

  /** For a subscriber that seems connected but does not hear. */
  dropSubscriber(): void {
    this.#subscriber?.destroy();
  }

  get isListening(): boolean {
    return this.#subscriber?.isReady ?? false;
  }

  async subscribe(channel: string, listener: (message: string) => void): Promise<void> {
    const subscriber = this.#subscriber;
    if (!subscriber?.isReady) throw new StoreUnavailable("not connected to Redis");
    const name = this.channelPrefix + channel;
    this.#listeners.set(name, listener);
    await withReplyTimeout(this.#lock.acquire(name, () => subscriber.subscribe(name, this.#deliver)));
  }

  unsubscribe(channel: string): void {
    this.#listeners.delete(this.channelPrefix + channel);
    this.#stopListening(this.channelPrefix + channel);
  }

  async publish(channel: string, message: string): Promise<void> {
    await this.link.send(HUB, ["PUBLISH", this.channelPrefix + channel, message], { skipsChecks: true });
  }

  /** Whole channel names and their messages by turns, which are sent all together or not at all. */
  async publishAll(flat: string[]): Promise<void> {
    if (flat.length > 0) await this.link.run(PUBLISH_ALL, HUB, flat, { skipsChecks: true });
  }

  async #connect(): Promise<void> {
    const subscriber = await connectOrDestroy(
      (await this.connections.primaryOf(HUB)).duplicate().on("error", () => {}),
    );
    const channels = [...this.#listeners.keys()];
    if (channels.length > 0)
      await withReplyTimeout(subscriber.subscribe(channels, this.#deliver), undefined, () => subscriber.destroy());
    this.dropSubscriber();
    this.#subscriber = subscriber;
    this.epoch++;
    if (this.#isClosed) this.dropSubscriber();
  }

  readonly #deliver = (message: string, channel: string): void => {
    this.heard++;
    const listener = this.#listeners.get(channel);
    if (listener) listener(message);
    else this.#stopListening(channel);
  };

  #stopListening(channel: string): void {
    const subscriber = this.#subscriber;
    if (subscriber?.isReady) this.#lock.acquire(channel, () => subscriber.unsubscribe(channel)).catch(() => {});
  }
}
