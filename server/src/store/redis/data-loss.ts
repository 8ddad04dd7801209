import { newId } from "../../secrets.ts";
import { SERVER, StoreUnavailable } from "../store.ts";
import type { RedisLink } from "./link.ts";
import { prefixOf, script } from "./scripts.ts";

// Each partition counts its writes, and a node remembers the counts that it was answered. Every script is sent the
// count of its partition, and stops if Redis has less.

const SERVER_PREFIX = prefixOf(SERVER);

/** The store's own id, and when it was last found to have gone back. */
export type Origin = [id: string | null, setbackAt: string | null];

export const READ_ORIGIN = "redis.call('HMGET', ORIGIN, 'id', 'setbackAt')";

const BEGIN = script(`
  if redis.call('HEXISTS', ORIGIN, 'id') == 0 then redis.call('HSET', ORIGIN, 'id', ARGV[1]) end
  return { tonumber(redis.call('GET', WRITES) or 0), ${READ_ORIGIN} }
`);

/** It writes, and leaves nothing, so that neither a replica nor a primary that has been replaced can answer it. */
const EXAMINE = script(`
  redis.call('SET', PREFIX .. 'mark', '')
  redis.call('DEL', PREFIX .. 'mark')
  return { tonumber(redis.call('GET', WRITES) or 0), ${READ_ORIGIN} }
`);

/** Each shard's next heartbeat acts on it. */
const NOTE_SETBACK = script(`
  redis.call('HSET', ORIGIN, 'setbackAt', string.format('%d', math.max(now(), ARGV[1] + 1)))
  return ${READ_ORIGIN}
`);

const EMPTY = "Redis has come back empty, or with another store's data";
const OLDER = "Redis has come back older, without writes that it had acknowledged";
const STOPPED = "so this node has stopped using it; put its data back, or restart every node to go on from what it has";

/** Notices a Redis that has lost what it acknowledged, and keeps it from being written over. */
export class DataLossGuard {
  readonly #counts = new Map<string, number>();
  #origin: Origin = [null, null];
  #loss: { prefix: string; error: StoreUnavailable } | null = null;
  /** After a loss that play goes on from, the shards that have been told of it. */
  #told: Set<string> | null = null;
  #examining: Promise<void> | null = null;

  /** With `goesOnIfOlder`, the operator has chosen to lose a failover's last commits rather than to wait. */
  constructor(
    private readonly link: RedisLink,
    private readonly goesOnIfOlder: boolean,
  ) {}

  async begin(): Promise<void> {
    const [count, origin] = await this.link.run<[number, Origin]>(BEGIN, SERVER_PREFIX, [newId()]);
    this.#origin = origin;
    this.note(SERVER_PREFIX, count);
  }

  get setbackAt(): string {
    return this.#origin[1] ?? "0";
  }

  countOf(prefix: string): number {
    return this.#counts.get(prefix) ?? 0;
  }

  note(prefix: string, count: number): void {
    if (count > this.countOf(prefix)) this.#counts.set(prefix, count);
  }

  throwIfLost(): void {
    if (this.#loss) throw this.#loss.error;
  }

  /** Before each heartbeat. A loss fails at least one of each shard's, so that it is logged and every client joins again. */
  async review(shard: string): Promise<void> {
    if (this.#loss) await this.examine(this.#loss.prefix);
    if (this.#told && !this.#told.has(shard)) {
      this.#told.add(shard);
      throw new StoreUnavailable(`${OLDER}; play goes on with new shoes, as --redis-replicas is 0`);
    }
    this.throwIfLost();
  }

  /** After each heartbeat of the server's shard, by which a node learns of a loss that another has found. */
  async compare([id, setbackAt]: Origin): Promise<void> {
    if (this.#origin[0] === null || (id === this.#origin[0] && setbackAt === this.#origin[1])) return;
    await this.examine(SERVER_PREFIX);
    await this.review(SERVER);
  }

  examine(prefix: string): Promise<void> {
    this.#examining ??= this.#examine(prefix).finally(() => {
      this.#examining = null;
    });
    return this.#examining;
  }

  async #examine(prefix: string): Promise<void> {
    const unchecked = { ignoresLoss: true };
    const expected = this.countOf(prefix);
    const [count, own] = await this.link.run<[number, Origin]>(EXAMINE, prefix, [], unchecked);
    let origin =
      prefix === SERVER_PREFIX
        ? own
        : (await this.link.run<[number, Origin]>(EXAMINE, SERVER_PREFIX, [], unchecked))[1];
    const stop = (what: string): void => {
      this.#loss = { prefix, error: new StoreUnavailable(`${what}, ${STOPPED}`) };
    };
    if (origin[0] !== this.#origin[0]) return stop(EMPTY);
    this.#loss = null;
    if (count >= expected && origin[1] === this.#origin[1]) return;
    stop(OLDER);
    // The note outlasts this node, so that the shoes end whichever node next loads their tables.
    if (Number(origin[1]) <= Number(this.#origin[1]))
      origin = await this.link.run<Origin>(NOTE_SETBACK, SERVER_PREFIX, [this.setbackAt], unchecked);
    if (!this.goesOnIfOlder) return;
    this.#counts.clear();
    this.#origin = origin;
    this.#loss = null;
    this.#told = new Set();
  }
}
