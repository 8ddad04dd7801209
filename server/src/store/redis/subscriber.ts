import AsyncLock from "async-lock";
import { elapsedMs } from "../../clock.ts";
import { StoreUnavailable } from "../store.ts";
import { type Client, connectAgain } from "./client.ts";
import type { Connections } from "./connections.ts";
import { withReplyTimeout } from "./replies.ts";

/** A subscriber is taken for dead once it has heard nothing for this long, and for this many of its node's pulses. */
const SILENCE = { ms: 1_000, pulses: 3 };

interface SubscriberEvents {
  onMessage: (message: string, channel: string) => void;
  /** Called just before it listens again. */
  onConnect: () => void;
}

/** The connection on which a node hears one shard's channels. */
export class Subscriber {
  /** Rises whenever it has had to connect again. */
  epoch = 0;
  readonly channels = new Set<string>();
  /** Those that Redis has ended, since their slot has gone to another shard. */
  readonly ended = new Set<string>();
  /** By channel. node-redis can lose a listener if a subscribe and an unsubscribe overlap. */
  readonly #lock = new AsyncLock({ maxPending: Number.POSITIVE_INFINITY });
  #client: Client | null = null;
  #address = "";
  #connecting: Promise<void> | null = null;
  #silence: { since: number; pulses: number } | null = null;
  #isClosed = false;

  constructor(
    private readonly shard: string,
    private readonly connections: Connections,
    private readonly events: SubscriberEvents,
  ) {}

  get isListening(): boolean {
    return this.#client?.isReady ?? false;
  }

  /** Connects, unless it is listening to its shard's primary. */
  async connect(): Promise<void> {
    if (this.#address !== this.connections.addressOf(this.shard)) this.drop();
    if (this.isListening) return;
    this.#connecting ??= this.#connect().finally(() => {
      this.#connecting = null;
    });
    await this.#connecting;
  }

  /** For a connection that may not be hearing all that it should. */
  drop(): void {
    this.#client?.destroy();
  }

  close(): void {
    this.#isClosed = true;
    this.drop();
  }

  /** Something has been published that it should hear. */
  notePulse(): void {
    this.#silence ??= { since: elapsedMs(), pulses: 0 };
    this.#silence.pulses++;
  }

  dropIfDeaf(): void {
    const silence = this.#silence;
    if (silence && silence.pulses >= SILENCE.pulses && elapsedMs() - silence.since > SILENCE.ms) this.drop();
  }

  async add(channel: string): Promise<void> {
    if (this.epoch === 0) await withReplyTimeout(this.connect());
    const client = this.#client;
    if (!client?.isReady) throw new StoreUnavailable("not connected to Redis");
    this.channels.add(channel);
    await withReplyTimeout(this.#lock.acquire(channel, () => this.#subscribe(client, channel)));
  }

  /** For one that was another shard's. If it cannot be heard at once, it is on the next connection. */
  adopt(channel: string): Promise<void> {
    this.channels.add(channel);
    return this.isListening ? this.add(channel).catch(() => this.drop()) : Promise.resolve();
  }

  remove(channel: string): void {
    const client = this.#client;
    this.channels.delete(channel);
    if (this.ended.delete(channel) || !client?.isReady) return;
    const leave = (): Promise<void> =>
      this.#isSharded(channel) ? client.sUnsubscribe(channel) : client.unsubscribe(channel);
    // It is refused once its slot has moved, and node-redis would then take it for subscribed for ever.
    this.#lock.acquire(channel, leave).catch(() => client.destroy());
  }

  #isSharded(channel: string): boolean {
    return this.connections.isCluster && channel.includes("{");
  }

  #subscribe(client: Client, channel: string): Promise<void> {
    return this.#isSharded(channel) ? client.sSubscribe(channel, this.#hear) : client.subscribe(channel, this.#hear);
  }

  readonly #hear = (message: string, channel: string): void => {
    this.#silence = null;
    this.events.onMessage(message, channel);
    if (!this.channels.has(channel)) this.remove(channel);
  };

  async #connect(): Promise<void> {
    const primary = await this.connections.primaryOf(this.shard);
    const address = this.connections.addressOf(this.shard);
    const client = await connectAgain(primary);
    // node-redis takes the end of a channel for the reply to whatever is waiting, and then loses its place.
    client.on("error", () => client.destroy());
    client.on("sharded-channel-moved", (channel: string) => {
      const noteEnd = (): unknown => client.isReady && this.channels.has(channel) && this.ended.add(channel);
      this.connections.follow(primary).then(noteEnd, noteEnd);
    });
    const heard = new Set<string>();
    try {
      // More may be adopted meanwhile.
      for (
        let left = [...this.channels];
        left.length > 0;
        left = [...this.channels].filter((each) => !heard.has(each))
      ) {
        await withReplyTimeout(Promise.all(left.map((channel) => this.#subscribe(client, channel))));
        for (const channel of left) heard.add(channel);
      }
    } catch (error) {
      client.destroy();
      throw error;
    }
    this.events.onConnect();
    [this.#client, this.#address, this.#silence] = [client, address, null];
    this.ended.clear();
    this.epoch++;
    if (this.#isClosed) this.drop();
  }
}
