import { Allowance } from "./costs/allowance.ts";
import { Costs } from "./costs/costs.ts";

export { Allowance, OverLimit, tooMany } from "./costs/allowance.ts";

/** For a socket message and for an HTTP body. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
export const MAX_TABLES_A_SOCKET = 16;
/** Unsent bytes at which a client that has stopped reading is dropped. */
export const MAX_BACKLOG_BYTES = 512 * 1024;

/** Those for an address leave room for 1,000 guests behind one router, with their staff and some second tabs. */
export class RateLimits {
  readonly commands: Allowance;
  readonly chat: Allowance;
  readonly newGuests: Allowance;
  readonly renames: Allowance;
  readonly wrongKeys: Allowance;
  readonly wrongCodes: Allowance;
  readonly newRooms: Allowance;
  /** Null where limits are lifted. */
  readonly costs: Costs | null;
  readonly tablesARoom: number;
  readonly connectionsAnAddress: number;
  readonly commandsARound: number;
  readonly chatLinesAFrame: number;

  /** 0 lifts every rate limit and every cap on an address. */
  constructor(commandsASecond: number) {
    const lifted = commandsASecond === 0;
    this.commands = new Allowance("commands", commandsASecond, 1);
    this.chat = new Allowance("chat", lifted ? 0 : 5, 10);
    this.newGuests = new Allowance("newGuests", lifted ? 0 : 1_500, 3_600);
    this.renames = new Allowance("renames", lifted ? 0 : 5, 60);
    this.wrongKeys = new Allowance("wrongKeys", lifted ? 0 : 10, 60);
    this.wrongCodes = new Allowance("wrongCodes", lifted ? 0 : 10, 60);
    this.newRooms = new Allowance("newRooms", lifted ? 0 : 20, 86_400);
    this.costs = lifted ? null : new Costs();
    this.tablesARoom = lifted ? Number.POSITIVE_INFINITY : 12;
    this.connectionsAnAddress = lifted ? Number.POSITIVE_INFINITY : 1_500;
    this.commandsARound = lifted ? Number.POSITIVE_INFINITY : 1_000;
    this.chatLinesAFrame = lifted ? Number.POSITIVE_INFINITY : 10;
  }
}
