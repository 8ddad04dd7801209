import { Refusal, type Refused, refuse } from "@baccarat/shared";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";

/** For a socket message and for an HTTP body. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
export const MAX_TABLES_A_SOCKET = 16;
/** Unsent bytes at which a client that has stopped reading is dropped. */
export const MAX_BACKLOG_BYTES = 512 * 1024;

const LIMITED = {
  commands: "commands",
  chat: "chat messages",
  requests: "requests",
  connections: "connections",
  newGuests: "new guests",
  renames: "changes of name",
  wrongKeys: "wrong keys",
  wrongCodes: "wrong codes",
  newRooms: "new rooms",
};
type LimitKind = keyof typeof LIMITED;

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

/** Those for an address leave room for 300 guests behind one router, with several tabs each. */
export class RateLimits {
  readonly commands: Allowance;
  readonly chat: Allowance;
  readonly requests: Allowance;
  readonly newGuests: Allowance;
  readonly renames: Allowance;
  readonly wrongKeys: Allowance;
  readonly wrongCodes: Allowance;
  readonly newRooms: Allowance;
  readonly tablesARoom: number;
  readonly connectionsAnAddress: number;
  readonly commandsARound: number;
  readonly chatLinesAFrame: number;

  /** 0 lifts every rate limit and every cap on an address. */
  constructor(commandsASecond: number) {
    const lifted = commandsASecond === 0;
    this.commands = new Allowance("commands", commandsASecond, 1);
    this.chat = new Allowance("chat", lifted ? 0 : 5, 10);
    this.requests = new Allowance("requests", lifted ? 0 : 10_000, 10);
    this.newGuests = new Allowance("newGuests", lifted ? 0 : 1_000, 3_600);
    this.renames = new Allowance("renames", lifted ? 0 : 5, 60);
    this.wrongKeys = new Allowance("wrongKeys", lifted ? 0 : 10, 60);
    this.wrongCodes = new Allowance("wrongCodes", lifted ? 0 : 10, 60);
    this.newRooms = new Allowance("newRooms", lifted ? 0 : 20, 86_400);
    this.tablesARoom = lifted ? Number.POSITIVE_INFINITY : 12;
    this.connectionsAnAddress = lifted ? Number.POSITIVE_INFINITY : 1_000;
    this.commandsARound = lifted ? Number.POSITIVE_INFINITY : 1_000;
    this.chatLinesAFrame = lifted ? Number.POSITIVE_INFINITY : 10;
  }
}
