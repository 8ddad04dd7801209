import { newId } from "../../secrets.ts";
import { type Messages, partitionOfChannel, SERVER, type Value } from "../store.ts";
import { type Connections, RECONNECT_MS } from "./connections.ts";
import type { RedisLink } from "./link.ts";
import { PUBLISH, prefixOf, script } from "./scripts.ts";
import { Subscriber } from "./subscriber.ts";

// In a cluster a partition's channels are sharded ones, which stay on its shard. What must leave the shard that
// publishes it goes by the one channel that is not, and which Redis copies to all the others.

const BROADCASTS = "everyone";
const BROADCASTS_REMEMBERED = 10_000;

const PUBLISH_ALL = script(`${PUBLISH}
  for index = 2, #ARGV, 2 do publish(ARGV[1], ARGV[index], ARGV[index + 1]) end
`);

type Listener = (message: string) => void;

export class RedisMessages implements Messages {
  /** Rises whenever no shard was being heard, so that a broadcast may have been missed. */
  broadcastEpoch = 0;
  /** By channel, with the prefix. */
  readonly #listeners = new Map<string, Listener>();
  readonly #subscribers = new Map<string, Subscriber>();
  /** Each broadcast comes from every shard. */
  readonly #broadcastsHeard = new Set<string>();
  /** Partitions whose channels have been taken up on another shard. */
  readonly #moved = new Set<string>();
  #version = 0;
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** Channels span Redis's databases, so without the prefix two installations on one Redis would hear each other. */
  constructor(
    private readonly link: RedisLink,
    private readonly connections: Connections,
    readonly channelPrefix: string,
  ) {}

  get followCommits(): boolean {
    return this.link.primaries.awaitReplicas;
  }

  /** For a partition's channel. */
  get command(): "PUBLISH" | "SPUBLISH" {
    return this.connections.isCluster ? "SPUBLISH" : "PUBLISH";
  }

  get hearsBroadcasts(): boolean {
    return [...this.#subscribers.values()].some(({ isListening }) => isListening);
  }

  /** Connects, and from then on does so again whenever a subscriber is lost. */
  async open(): Promise<void> {
    await this.subscriberOf(SERVER).connect();
    this.#timer = setInterval(() => this.#review(), RECONNECT_MS);
    this.#review();
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    for (const subscriber of this.#subscribers.values()) subscriber.close();
  }

  subscriberOf(partition: string): Subscriber {
    const shard = this.connections.of(partition);
    const known = this.#subscribers.get(shard);
    if (known) return known;
    const subscriber = new Subscriber(shard, this.connections, {
      onMessage: (message, channel) => this.#deliver(message, channel),
      onConnect: () => void (this.hearsBroadcasts || this.broadcastEpoch++),
    });
    if (this.connections.isCluster) subscriber.channels.add(this.channelPrefix + BROADCASTS);
    if (this.#isClosed) subscriber.close();
    this.#subscribers.set(shard, subscriber);
    return subscriber;
  }

  /** The partitions that have come to a shard since this was last asked. */
  takeMoved(shard: string): string[] {
    return [...this.#moved].filter((each) => this.connections.of(each) === shard && this.#moved.delete(each));
  }

  async subscribe(channel: string, listener: Listener): Promise<void> {
    const name = this.channelPrefix + channel;
    const partition = partitionOfChannel(channel);
    this.#listeners.set(name, listener);
    if (partition || !this.connections.isCluster) await this.subscriberOf(partition ?? SERVER).add(name);
  }

  unsubscribe(channel: string): void {
    const name = this.channelPrefix + channel;
    this.#listeners.delete(name);
    for (const subscriber of this.#subscribers.values()) if (subscriber.channels.has(name)) subscriber.remove(name);
  }

  async publish(channel: string, message: string): Promise<void> {
    const partition = partitionOfChannel(channel) ?? SERVER;
    const [[via, text]] = this.routed(partition, [[channel, message]]) as [[string, string]];
    const command = via === BROADCASTS ? "PUBLISH" : this.command;
    await this.link.send(prefixOf(partition), [command, this.channelPrefix + via, text], { skipsChecks: true });
  }

  /** As they are to be published on a partition's shard. */
  routed(partition: string, messages: [channel: string, value: Value][]): [channel: string, value: Value][] {
    if (!this.connections.isCluster) return messages;
    return messages.map(([channel, value]) => {
      if (partitionOfChannel(channel) === partition) return [channel, value];
      // At the end, since a stamp goes at the start.
      const label = `\n${newId()} ${channel}`;
      return [BROADCASTS, typeof value === "string" ? value + label : { ...value, text: value.text + label }];
    });
  }

  /** Whole channel names and their messages by turns, which are sent all together or not at all. */
  async publishAll(prefix: string, flat: string[]): Promise<void> {
    if (flat.length > 0) await this.link.run(PUBLISH_ALL, prefix, [this.command, ...flat], { skipsChecks: true });
  }

  #deliver(message: string, channel: string): void {
    const listener = this.#listeners.get(channel);
    if (listener) listener(message);
    else if (channel === this.channelPrefix + BROADCASTS) this.#deliverBroadcast(message);
  }

  #deliverBroadcast(labelled: string): void {
    const end = labelled.lastIndexOf("\n");
    const label = labelled.slice(end + 1);
    const heard = this.#broadcastsHeard;
    if (heard.has(label)) return;
    heard.add(label);
    if (heard.size > BROADCASTS_REMEMBERED) heard.delete(heard.values().next().value as string);
    this.#listeners.get(this.channelPrefix + label.slice(label.indexOf(" ") + 1))?.(labelled.slice(0, end));
  }

  #review(): void {
    const { names, version } = this.connections;
    for (const [shard, subscriber] of [...this.#subscribers]) {
      if (version !== this.#version || subscriber.ended.size > 0) this.#followSlots(subscriber);
      if (names.includes(shard)) continue;
      subscriber.close();
      this.#subscribers.delete(shard);
    }
    this.#version = version;
    for (const shard of names) {
      this.subscriberOf(shard)
        .connect()
        .catch(() => {});
    }
  }

  #followSlots(from: Subscriber): void {
    for (const channel of [...from.channels]) {
      const partition = partitionOfChannel(channel.slice(this.channelPrefix.length));
      if (!partition) continue;
      const to = this.subscriberOf(partition);
      if (to === from && !from.ended.has(channel)) continue;
      from.remove(channel);
      void to.adopt(channel).then(() => this.#moved.add(partition));
    }
  }
}
