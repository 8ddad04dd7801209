import { MAX_TABLES_A_ROOM } from "@baccarat/shared";
import { Allowance, type LimitKind } from "./costs/allowance.ts";
import { Costs } from "./costs/costs.ts";

/** For a socket message and for an HTTP body. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
export const MAX_TABLES_A_SOCKET = 16;
/** Unsent bytes at which a client that has stopped reading is dropped. */
export const MAX_BACKLOG_BYTES = 512 * 1024;

/**
 * Those for an address leave room for 1,000 guests behind one router, with their staff and some second tabs. 0 lifts
 * every rate limit and every cap on an address.
 */
export function rateLimits(commandsASecond: number) {
  const lifted = commandsASecond === 0;
  const allow = (kind: LimitKind, size: number, seconds: number): Allowance =>
    new Allowance(kind, lifted ? 0 : size, seconds);
  const cap = (most: number): number => (lifted ? Number.POSITIVE_INFINITY : most);
  return {
    commands: allow("commands", commandsASecond, 1),
    chat: allow("chat", 5, 10),
    reactions: allow("reactions", 6, 6),
    newGuests: allow("newGuests", 1_500, 3_600),
    renames: allow("renames", 5, 60),
    wrongKeys: allow("wrongKeys", 10, 60),
    wrongCodes: allow("wrongCodes", 10, 60),
    newRooms: allow("newRooms", 20, 86_400),
    costs: lifted ? null : new Costs(),
    tablesARoom: cap(MAX_TABLES_A_ROOM),
    connectionsAnAddress: cap(1_500),
    commandsARound: cap(1_000),
    chatLinesAFrame: cap(10),
  };
}

export type RateLimits = Readonly<ReturnType<typeof rateLimits>>;
