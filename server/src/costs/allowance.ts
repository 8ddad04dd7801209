import { Refusal, type Refused, refuse } from "@baccarat/shared";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

const LIMITED = {
  commands: "commands",
  chat: "chat messages",
  reactions: "reactions",
  requests: "requests",
  connections: "connections",
  newGuests: "new guests",
  renames: "changes of name",
  wrongKeys: "wrong keys",
  wrongCodes: "wrong codes",
  newRooms: "new rooms",
  contests: "contests",
  storage: "changes to store",
  tables: "tables in play",
  downloads: "downloads at once",
};
export type LimitKind = keyof typeof LIMITED;

export function tooMany(kind: LimitKind, seconds: number): Refused {
  return refuse("rate-limited", { kind, what: LIMITED[kind], seconds });
}

/** A count for each key in a window of time, on this node. A size of 0 means no limit. */
export class Allowance {
  readonly #limiter: RateLimiterMemory | null;

  constructor(
    private readonly kind: LimitKind,
    readonly size: number,
    seconds: number,
  ) {
    this.#limiter = size > 0 ? new RateLimiterMemory({ points: size, duration: seconds }) : null;
  }

  /** Counts one use. Throws `OverLimit` once the allowance is spent. */
  async spend(key: string): Promise<void> {
    await this.#limiter?.consume(key).catch((spent: RateLimiterRes) => {
      throw new OverLimit(this.kind, spent);
    });
  }

  /** Throws if the allowance is spent, without counting a use. */
  async check(key: string): Promise<void> {
    const spent = await this.#limiter?.get(key);
    if (spent && spent.msBeforeNext > 0 && spent.consumedPoints >= this.size) throw new OverLimit(this.kind, spent);
  }
}

export class OverLimit extends Refusal {
  /** Attempts in this window, refused ones included. */
  readonly attempts: number;

  constructor(kind: LimitKind, { msBeforeNext, consumedPoints }: RateLimiterRes) {
    super(tooMany(kind, Math.max(1, Math.ceil(msBeforeNext / 1000))));
    this.attempts = consumedPoints;
  }
}
