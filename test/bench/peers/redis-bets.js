// Durable bets as one would first write them on Redis: one script a bet. The client pipelines them, so they share syncs.
import { createClient } from "redis";

// By default the client gives each command a timer, which would slow the peer.
const redis = await createClient({ url: process.env.BETS_REDIS, commandOptions: { timeout: 0 } }).connect();

const SET_SLIP = await redis.scriptLoad(`
  local wallets, slips, receipts, ledger = unpack(KEYS)
  local player, receipt, slip, total, at = unpack(ARGV)
  local answered = redis.call('HGET', receipts, receipt)
  if answered then return tonumber(answered) end
  local standing = redis.call('HGET', slips, player)
  local more = total - (standing and cjson.decode(standing).total or 0)
  local balance = redis.call('HGET', wallets, player) - more
  if balance < 0 then return false end
  redis.call('HSET', wallets, player, balance)
  redis.call('HSET', slips, player, slip)
  redis.call('HSET', receipts, receipt, balance)
  redis.call('RPUSH', ledger, at .. ' ' .. slips .. ' ' .. player .. ' ' .. more)
  return balance`);

export const openWallet = (player, balance) => redis.hSet("wallets", player, balance);

/** Resolves with the new balance, or null for too few chips. A repeat gets its first answer. */
export function setSlip(player, { id, table, round, bets }, total) {
  return redis.evalSha(SET_SLIP, {
    keys: ["wallets", `slips:${table}:${round}`, `receipts:${table}:${round}`, "ledger"],
    arguments: [player, `${player} ${id}`, JSON.stringify({ bets, total }), String(total), String(Date.now())],
  });
}
