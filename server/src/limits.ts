import { Refusal } from "@baccarat/shared";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

/** For a socket message and for an HTTP body. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
export const MAX_TABLES_A_SOCKET = 16;
/** Unsent bytes at which a client that has stopped reading is dropped. */
export const MAX_BACKLOG_BYTES = 512 * 1024;

/** A count for each key in a window of time, on this node. A size of 0 means no limit. */
export class Allowance {
  readonly #limiter: RateLimiterMemory | null;

  constructor(
    private readonly what: string,
    readonly size: number,
    seconds: number,
  ) {
    this.#limiter = size > 0 ? new RateLimiterMemory({ points: size, duration: seconds }) : null;
  }

  /** Counts one use. Throws `OverLimit` once the allowance is spent. */
  async spend(key: string): Promise<void> {
    await this.#limiter?.consume(key).catch((spent: RateLimiterRes) => {
      throw new OverLimit(this.what, spent);
    });
  }

  /** Throws if the allowance is spent, without counting a use. */
  async check(key: string): Promise<void> {
    const spent = await this.#limiter?.get(key);
    if (spent && spent.msBeforeNext > 0 && spent.consumedPoints >= this.size) throw new OverLimit(this.what, spent);
  }
}

export class OverLimit extends Refusal {
  /** Attempts in this window, refused ones included. */
  readonly attempts: number;

  constructor(what: string, { msBeforeNext, consumedPoints }: RateLimiterRes) {
    super("rate-limited", { what, seconds: Math.max(1, Math.ceil(msBeforeNext / 1000)) });
    this.attempts = consumedPoints;
  }
}

/** Those for an address leave room for 300 guests behind one router, with several tabs each. */
export class Limits {
  readonly commands: Allowance;
  readonly chat: Allowance;
  readonly requests: Allowance;
  readonly newGuests: Allowance;
  readonly wrongKeys: Allowance;
  readonly connectionsAnAddress: number;
  readonly commandsARound: number;
  readonly chatLinesAFrame: number;

  /** 0 lifts every rate limit and every cap on an address. */
  constructor(commandsASecond: number) {
    const lifted = commandsASecond === 0;
    this.commands = new Allowance("commands", commandsASecond, 1);
    this.chat = new Allowance("chat messages", lifted ? 0 : 5, 10);
    this.requests = new Allowance("requests", lifted ? 0 : 10_000, 10);
    this.newGuests = new Allowance("new guests", lifted ? 0 : 1_000, 3_600);
    this.wrongKeys = new Allowance("wrong keys", lifted ? 0 : 10, 60);
    this.connectionsAnAddress = lifted ? Number.POSITIVE_INFINITY : 1_000;
    this.commandsARound = lifted ? Number.POSITIVE_INFINITY : 1_000;
    this.chatLinesAFrame = lifted ? Number.POSITIVE_INFINITY : 10;
  }
}
