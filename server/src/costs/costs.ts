import { DAY_MS } from "@baccarat/shared";
import { LONG_KEY } from "../secrets.ts";
import { Allowance } from "./allowance.ts";
import { OpenCounts } from "./open-counts.ts";
import { Throttle } from "./throttle.ts";
import { TokenBucket } from "./token-bucket.ts";

// Together under 1 GB in any one day. The first alone holds 500 rounds of 1,000 bettors.
export const BYTES_AT_ONCE = 500e6;
export const BYTES_A_DAY = 480e6;
/** Requests may not take the last of it, so that a host who has overdone it leaves the guests their game. */
export const BYTES_KEPT_FOR_PLAY = 100e6;
/** Nor may players, so that a dealer can finish the round that holds their stakes. */
export const BYTES_KEPT_FOR_DEALERS = 10e6;
/** So many of the fastest tables, only watched, store no more than a day's share. */
export const GUESTS_TABLES_AN_ADDRESS = 24;

/** Work on a whole room is one commit, which holds up every other. This keeps those to about a hundredth of the time. */
const GUESTS_AT_ONCE = 5_000;
const GUESTS_A_SECOND = 200;

/** What each address has used of this node's storage and time. */
export class Costs {
  readonly bytes = new TokenBucket(BYTES_AT_ONCE, (1000 * BYTES_A_DAY) / DAY_MS, "storage");
  readonly wholeRooms = new TokenBucket(GUESTS_AT_ONCE, GUESTS_A_SECOND, "requests");
  // Apart, so that a venue's bets never wait behind its pages.
  readonly requests = new Throttle(10_000, "requests");
  readonly commands = new Throttle(500, "commands");
  readonly contests = new Allowance("contests", 60, 3_600);
  readonly downloads = new OpenCounts();
  readonly #shortKeys = new TokenBucket(10, 10 / 60, "wrongKeys");

  /** The admin pays nothing. That would confirm a guess at a short key, so those are counted like any other wrong key. */
  isFree(key: unknown, address: string, keys: { isAdmin(key: string): boolean }): boolean {
    if (typeof key !== "string") return false;
    if (key.trim().length >= LONG_KEY) return keys.isAdmin(key);
    if (this.#shortKeys.isEmpty(address)) return false;
    if (keys.isAdmin(key)) return true;
    this.#shortKeys.charge(address, 1);
    return false;
  }
}
