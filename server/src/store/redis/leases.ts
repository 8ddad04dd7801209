import { roomOf } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { type Lease, type Leases, type Ownership, SERVER, StoreUnavailable } from "../store.ts";
import { type Origin, READ_ORIGIN } from "./data-loss.ts";
import type { RedisLink } from "./link.ts";
import type { RedisMessages } from "./messages.ts";
import { pairsOf } from "./replies.ts";
import { prefixOf, script } from "./scripts.ts";

// Owners lie in the server's partition. A table's fence is copied into its room's, where its commits can check it.

const NAMES =
  "local NODES, OWNERS, CLAIMS, DUE = PREFIX .. 'nodes', PREFIX .. 'owners', PREFIX .. 'claims', PREFIX .. 'due'";

/**
 * Leases run on Redis's clock, so the nodes' clocks need not agree about them. A killed node's subscription to its own
 * pulse ends at once, and its lease with it. If it was only cut off, it is fenced like any other.
 */
const HEARTBEAT = script(`${NAMES}
  local time, alive, pulses = now(), {}, ARGV[4]
  redis.call('HSET', NODES, ARGV[1], string.format('%d', time + ARGV[2]))
  redis.call('PUBLISH', pulses .. ARGV[1], '')
  local nodes = redis.call('HGETALL', NODES)
  for index = 1, #nodes, 2 do
    local isListening = redis.pcall('PUBSUB', 'NUMSUB', pulses .. nodes[index])[2] ~= 0
    if isListening and tonumber(nodes[index + 1]) > time then alive[#alive + 1] = nodes[index]
    else redis.call('HDEL', NODES, nodes[index]) end
  end
  local due = redis.call('ZRANGEBYSCORE', DUE, '-inf', ARGV[3])
  return { alive, redis.call('HGETALL', OWNERS), due, redis.call('INCR', WRITES), ${READ_ORIGIN} }
`);

const WAKE = script(`${NAMES}
  for _, id in ipairs(ARGV) do redis.call('ZADD', DUE, 0, id) end
`);

/** Fences are even, which leaves the odd number after each for its release. */
const CLAIM = script(`${NAMES}
  local owner = redis.call('HGET', OWNERS, ARGV[1])
  if owner and owner ~= ARGV[2] and tonumber(redis.call('HGET', NODES, owner) or 0) > now() then return { 0, 0 } end
  local fence = redis.call('INCRBY', PREFIX .. 'lastFence', 2)
  redis.call('HSET', OWNERS, ARGV[1], ARGV[2])
  redis.call('HSET', CLAIMS, ARGV[1], string.format('%d', fence))
  redis.call('ZADD', DUE, 0, ARGV[1])
  return { fence, tonumber(redis.call('HGET', ORIGIN, 'setbackAt') or 0) }
`);

/** Answers the last setback that the table has dealt with, or -1 if a later claim has fenced this one off. */
const RAISE_FENCE = script(`
  if tonumber(redis.call('HGET', FENCES, ARGV[1]) or 0) > tonumber(ARGV[2]) then return -1 end
  redis.call('HSET', FENCES, ARGV[1], ARGV[2])
  return tonumber(redis.call('HGET', SETBACKS_MET, ARGV[1]) or 0)
`);

const RELEASE = script(`${NAMES}
  if redis.call('HGET', CLAIMS, ARGV[1]) ~= ARGV[2] then return end
  redis.call('HDEL', OWNERS, ARGV[1])
  redis.call('HDEL', CLAIMS, ARGV[1])
  if ARGV[3] == 'Infinity' then redis.call('ZREM', DUE, ARGV[1]) else redis.call('ZADD', DUE, ARGV[3], ARGV[1]) end
`);

const DROP_FENCE = script("redis.call('HDEL', FENCES, ARGV[1]) redis.call('HDEL', SETBACKS_MET, ARGV[1])");

const FORGET = script(`${NAMES}
  redis.call('HDEL', OWNERS, ARGV[1])
  redis.call('HDEL', CLAIMS, ARGV[1])
  redis.call('ZREM', DUE, ARGV[1])
`);

const PREFIX = prefixOf(SERVER);
const PULSES = "pulse:";
/** A subscriber is taken for dead once it has heard nothing for this long, and for this many of its own pulses. */
const SILENCE = { ms: 1_000, beats: 3 };

export class RedisLeases implements Leases {
  readonly #pulsing = new Set<string>();
  #silence = { heard: -1, since: 0, beats: 0 };

  constructor(
    private readonly link: RedisLink,
    private readonly messages: RedisMessages,
  ) {}

  async heartbeat(node: string, leaseMs: number, now: number): Promise<Ownership> {
    const { lossGuard } = this.link;
    await lossGuard.review();
    if (!this.#pulsing.has(node)) await this.messages.subscribe(PULSES + node, () => {});
    this.#pulsing.add(node);
    // A node that cannot hear commands for its tables must not keep them.
    if (this.#isDeaf()) this.messages.dropSubscriber();
    const { isListening, epoch, channelPrefix } = this.messages;
    const args = [node, isListening ? leaseMs : 0, now, channelPrefix + PULSES];
    const [nodes, owners, due, writes, origin] = await this.link.run<[string[], string[], string[], number, Origin]>(
      HEARTBEAT,
      PREFIX,
      args,
    );
    await lossGuard.compare(origin);
    lossGuard.note(PREFIX, writes);
    this.#silence.beats++;
    if (leaseMs > 0 && !nodes.includes(node)) {
      // After a failover it may still be subscribed, but to a server that is no longer the primary.
      if (isListening && epoch === this.messages.epoch) this.messages.dropSubscriber();
      throw new StoreUnavailable("not listening to Redis");
    }
    return { nodes, owners: new Map(pairsOf(owners)), due, epoch: this.messages.epoch };
  }

  async wake(tables: string[]): Promise<void> {
    await this.link.run(WAKE, PREFIX, tables);
  }

  async claim(table: string, node: string): Promise<Lease | null> {
    const [fence, setbackAt] = await this.link.run<[number, number]>(CLAIM, PREFIX, [table, node]);
    const metAt = fence > 0 ? await this.#raiseFence(table, fence) : -1;
    return metAt < 0 ? null : { table, fence, ...(setbackAt > metAt && { setbackAt }) };
  }

  async release({ table, fence }: Lease, dueAt: number): Promise<void> {
    await this.#raiseFence(table, fence + 1);
    await this.link.run(RELEASE, PREFIX, [table, fence, dueAt]);
  }

  async forget(table: string): Promise<void> {
    await this.link.run(FORGET, PREFIX, [table]);
    await this.link.run(DROP_FENCE, prefixOf(roomOf(table)), [table]);
  }

  #isDeaf(): boolean {
    const heard = this.messages.heard + this.messages.epoch;
    if (heard !== this.#silence.heard) this.#silence = { heard, since: elapsedMs(), beats: 0 };
    return this.#silence.beats >= SILENCE.beats && elapsedMs() - this.#silence.since > SILENCE.ms;
  }

  #raiseFence(table: string, fence: number): Promise<number> {
    return this.link.run(RAISE_FENCE, prefixOf(roomOf(table)), [table, fence]);
  }
}
