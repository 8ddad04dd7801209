import type { You, YouUpdate } from "../contract/types.ts";

/** Takes from an update whatever is newer. Another table's update can only bring the balance. */
export function applyYouUpdate(you: You, update: YouUpdate): You {
  const own = update.table === you.table && update.version >= you.version ? update : you;
  const { balance, balanceVersion } = update.balanceVersion >= you.balanceVersion ? update : you;
  return { ...own, balance, balanceVersion };
}

/** A slip lasts one round, and the server sends no update to say so. */
export function youInRound(you: You, round: number): You {
  if (you.round >= round) return you;
  const { ready: _ready, secret: _secret, ...lasting } = you;
  return { ...lasting, round, bets: {}, rev: 0, settlement: null };
}
