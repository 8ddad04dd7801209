import { roomOf } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { channelIn, type Lease, type Leases, type Ownership, SERVER, StoreUnavailable } from "../store.ts";
import type { Connections } from "./connections.ts";
import { type Origin, READ_ORIGIN } from "./data-loss.ts";
import type { LastReads } from "./last-reads.ts";
import type { RedisLink } from "./link.ts";
import type { RedisMessages } from "./messages.ts";
import { pairsOf } from "./replies.ts";
import { prefixOf, script } from "./scripts.ts";

// A table's owner and due time lie in the partition of its room's shard, so that they are lost only with the room.
// Its fence is copied into the room's own, where its commits can check it.

const NAMES = `
  local NODES, OWNERS, CLAIMS, DUE = PREFIX .. 'nodes', PREFIX .. 'owners', PREFIX .. 'claims', PREFIX .. 'due'
  local LAST_FENCE, SETBACK_AT = PREFIX .. 'lastFence', PREFIX .. 'setbackAt'`;

/**
 * Leases run on Redis's clock, so the nodes' clocks need not agree about them. A killed node's subscription to its own
 * pulse ends at once, and its lease with it. If it was only cut off, it is fenced like any other. After a setback
 * every table is claimed afresh, with a fence above any that the lost commits had.
 */
const HEARTBEAT = script(`${NAMES}
  local node, leaseMs, dueBy, pulses, publish, setbackAt = unpack(ARGV)
  local time, alive = now(), {}
  if tonumber(setbackAt) > tonumber(redis.call('GET', SETBACK_AT) or 0) then
    redis.call('MSET', SETBACK_AT, setbackAt, LAST_FENCE, string.format('%d', 2 * time))
    redis.call('DEL', OWNERS, CLAIMS)
  end
  redis.call('HSET', NODES, node, string.format('%d', time + leaseMs))
  redis.call(publish, pulses .. node, '')
  local nodes, count = redis.call('HGETALL', NODES), publish == 'SPUBLISH' and 'SHARDNUMSUB' or 'NUMSUB'
  for index = 1, #nodes, 2 do
    local isListening = redis.pcall('PUBSUB', count, pulses .. nodes[index])[2] ~= 0
    if isListening and tonumber(nodes[index + 1]) > time then alive[#alive + 1] = nodes[index]
    else redis.call('HDEL', NODES, nodes[index]) end
  end
  local due = redis.call('ZRANGEBYSCORE', DUE, '-inf', dueBy)
  return { alive, redis.call('HGETALL', OWNERS), due, redis.call('INCR', WRITES), ${READ_ORIGIN} }
`);

const WAKE = script(`${NAMES}
  for _, id in ipairs(ARGV) do redis.call('ZADD', DUE, 0, id) end
`);

/** Fences are even, which leaves the odd number after each for its release. This one is above ARGV[3]. */
const CLAIM = script(`${NAMES}
  local owner = redis.call('HGET', OWNERS, ARGV[1])
  if owner and owner ~= ARGV[2] and tonumber(redis.call('HGET', NODES, owner) or 0) > now() then return { 0, 0 } end
  local fence = math.max(tonumber(redis.call('GET', LAST_FENCE) or 0), ARGV[3] - ARGV[3] % 2) + 2
  redis.call('SET', LAST_FENCE, string.format('%d', fence))
  redis.call('HSET', OWNERS, ARGV[1], ARGV[2])
  redis.call('HSET', CLAIMS, ARGV[1], string.format('%d', fence))
  redis.call('ZADD', DUE, 0, ARGV[1])
  return { fence, tonumber(redis.call('GET', SETBACK_AT) or 0) }
`);

/** Answers the fence that the table had, and the last setback that it has dealt with. */
const RAISE_FENCE = script(`
  local held = tonumber(redis.call('HGET', FENCES, ARGV[1]) or 0)
  if held < tonumber(ARGV[2]) then redis.call('HSET', FENCES, ARGV[1], ARGV[2]) end
  return { held, tonumber(redis.call('HGET', SETBACKS_MET, ARGV[1]) or 0) }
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

/** Every name that a shard has had is kept, so that what was due under it is found after the slots have moved. */
const LIST_SHARDS = script(`
  redis.call('SADD', PREFIX .. 'shards', unpack(ARGV))
  return redis.call('SMEMBERS', PREFIX .. 'shards')
`);

const READ_DUE = script(`${NAMES} return redis.call('ZRANGE', DUE, 0, 999)`);

const SWEEP_EVERY_MS = 5_000;

type Beat = [nodes: string[], owners: string[], due: string[], writes: number, origin: Origin];

export class RedisLeases implements Leases {
  /** The channels on which this store's nodes hear their own heartbeats. */
  readonly #pulses = new Set<string>();
  readonly #relocating = new Set<string>();
  #swept = { at: Number.NEGATIVE_INFINITY, version: 0 };

  constructor(
    private readonly link: RedisLink,
    private readonly messages: RedisMessages,
    private readonly shards: Connections,
    private readonly lastReads: LastReads | null,
  ) {}

  async heartbeat(node: string, leaseMs: number, now: number, shard: string): Promise<Ownership> {
    const lastReads = shard === SERVER ? this.lastReads : null;
    try {
      const ownership = await this.#heartbeat(node, leaseMs, now, shard);
      lastReads?.noteHeartbeat(true);
      // What fails is swept again.
      if (shard === SERVER && this.shards.isCluster) this.#sweep().catch(() => {});
      return ownership;
    } catch (error) {
      lastReads?.noteHeartbeat(false);
      throw error;
    }
  }

  async #heartbeat(node: string, leaseMs: number, now: number, shard: string): Promise<Ownership> {
    const { messages } = this;
    const { lossGuard } = this.link;
    await lossGuard.review(shard);
    const pulses = channelIn(shard, "pulse:");
    if (!this.#pulses.has(pulses + node)) await messages.subscribe(pulses + node, () => {});
    this.#pulses.add(pulses + node);
    const subscriber = messages.subscriberOf(shard);
    // A node that cannot hear commands for its tables must not keep them.
    subscriber.dropIfDeaf();
    const { isListening, epoch } = subscriber;
    const args = [node, isListening ? leaseMs : 0, now, messages.channelPrefix + pulses, messages.command];
    const prefix = prefixOf(shard);
    const beat = await this.link.run<Beat>(HEARTBEAT, prefix, [...args, lossGuard.setbackAt]);
    const [nodes, owners, due, writes, origin] = beat;
    if (shard === SERVER) await lossGuard.compare(origin);
    lossGuard.note(prefix, writes);
    subscriber.notePulse();
    if (leaseMs > 0 && !nodes.includes(node)) {
      // After a failover it may still be subscribed, but to a server that is no longer the primary.
      if (isListening && epoch === subscriber.epoch) subscriber.drop();
      throw new StoreUnavailable("not listening to Redis");
    }
    const isHere = (table: string): boolean => this.#shardOf(table) === shard;
    for (const table of due) if (!isHere(table)) void this.#relocate(table, shard);
    const moved = messages.takeMoved(shard);
    return { nodes, owners: new Map(pairsOf(owners)), due: due.filter(isHere), epoch: subscriber.epoch, moved };
  }

  async wake(tables: string[]): Promise<void> {
    const shards = new Set(tables.map((table) => this.#shardOf(table)));
    const tablesOn = (shard: string): string[] => tables.filter((table) => this.#shardOf(table) === shard);
    await Promise.all([...shards].map((shard) => this.link.run(WAKE, prefixOf(shard), tablesOn(shard))));
  }

  /** Each shard counts its own fences, so a room that has come from another can hold one that is higher. */
  async claim(table: string, node: string, above = 0): Promise<Lease | null> {
    const shard = this.#shardOf(table);
    const [fence, setbackAt] = await this.link.run<[number, number]>(CLAIM, prefixOf(shard), [table, node, above]);
    if (fence === 0) return null;
    const [held, metAt] = await this.#raiseFence(table, fence);
    if (held >= fence) return above === 0 ? this.claim(table, node, held) : null;
    return { table, fence, shard, ...(setbackAt > metAt && { setbackAt }) };
  }

  async release({ table, fence, shard = SERVER }: Lease, dueAt: number): Promise<void> {
    await this.#raiseFence(table, fence + 1);
    await this.link.run(RELEASE, prefixOf(shard), [table, fence, dueAt]);
  }

  /** One that was asleep when its room moved is still noted on the shard that it left. */
  async forget(table: string): Promise<void> {
    const { names, former } = this.shards;
    await Promise.all([...names, ...former].map((shard) => this.link.run(FORGET, prefixOf(shard), [table])));
    await this.link.run(DROP_FENCE, prefixOf(roomOf(table)), [table]);
  }

  #shardOf(table: string): string {
    return this.shards.of(roomOf(table));
  }

  #raiseFence(table: string, fence: number): Promise<[held: number, metAt: number]> {
    return this.link.run(RAISE_FENCE, prefixOf(roomOf(table)), [table, fence]);
  }

  /** Makes a table due on the shard that its room has gone to. If that fails, it is still due where it was. */
  async #relocate(table: string, from: string): Promise<void> {
    if (this.#relocating.has(table)) return;
    this.#relocating.add(table);
    const move = async (): Promise<void> => {
      // Asking the room corrects this node's map, which may be the one that is out of date.
      await this.#raiseFence(table, 0);
      const to = this.#shardOf(table);
      if (to === from) return;
      await this.link.run(WAKE, prefixOf(to), [table]);
      await this.link.run(FORGET, prefixOf(from), [table]);
    };
    await move().catch(() => {});
    this.#relocating.delete(table);
  }

  /** Empties the partitions that no shard goes by any more. */
  async #sweep(): Promise<void> {
    const { names, version } = this.shards;
    if (version === this.#swept.version && elapsedMs() < this.#swept.at + SWEEP_EVERY_MS) return;
    this.#swept = { at: elapsedMs(), version };
    const listed = await this.link.run<string[]>(LIST_SHARDS, prefixOf(SERVER), names);
    this.shards.former = listed.filter((name) => !names.includes(name));
    const sweep = async (shard: string): Promise<unknown> => {
      const tables = await this.link.run<string[]>(READ_DUE, prefixOf(shard), []);
      return Promise.all(tables.map((table) => this.#relocate(table, shard)));
    };
    await Promise.all(this.shards.former.map(sweep));
  }
}
