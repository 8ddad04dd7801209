import { createHash } from "node:crypto";
import { COUNTED, NAME_IN_STANDING_KEY } from "../accounts.ts";
import { ACCOUNTS, LOG_STARTS } from "../store.ts";

/** Format 1's keys come straight after this. */
export const ROOT = "baccarat:";

/** The braces put all of a partition's keys in one hash slot. */
export function prefixOf(partition: string): string {
  return `${ROOT}{${partition}}:`;
}

export interface Script {
  source: string;
  sha: string;
}

export const WENT_BACK = "WENTBACK";

/**
 * A script takes the prefix of one partition as its key, and stays inside that. Its last argument, which the body does
 * not see, is how many writes the partition is known to have had.
 */
export function script(body: string): Script {
  const source = `
    local PREFIX = KEYS[1]
    local DOCS, LOGS, ORDERS, STANDINGS = PREFIX .. 'docs:', PREFIX .. 'log:', PREFIX .. 'order:', PREFIX .. 'standings:'
    local COLLECTION_NAMES, LOG_NAMES = PREFIX .. 'collections', PREFIX .. 'logs'
    local FENCES, READERS, UNDO = PREFIX .. 'fences', PREFIX .. 'readers', PREFIX .. 'undo:'
    local WRITES, ORIGIN, SETBACKS_MET = PREFIX .. 'writes', PREFIX .. 'origin', PREFIX .. 'setbacksMet'
    local known = tonumber(table.remove(ARGV))
    if known > 0 and tonumber(redis.call('GET', WRITES) or 0) < known then
      return redis.error_reply('${WENT_BACK} Redis lacks writes that it had acknowledged')
    end
    local function now()
      local time = redis.call('TIME')
      return time[1] * 1000 + math.floor(time[2] / 1000)
    end
    local function boundsOf(log)
      local first = tonumber(redis.call('HGET', DOCS .. '${LOG_STARTS}', log) or 0)
      return first, first + redis.call('LLEN', LOGS .. log)
    end
    ${body}`;
  return { source, sha: createHash("sha1").update(source).digest("hex") };
}

/** Declares `publish`, whose command is for a partition's channel. One for every shard cannot be a sharded one. */
export const PUBLISH = `
  local function publish(command, channel, message)
    redis.call(command == 'SPUBLISH' and string.find(channel, '{', 1, true) and command or 'PUBLISH', channel, message)
  end`;

export const GET = script(`
  local values = {}
  for index = 1, #ARGV, 2 do values[#values + 1] = redis.call('HGET', DOCS .. ARGV[index], ARGV[index + 1]) end
  return values
`);

export const RANGE = script(`
  local docs = {}
  for index, key in ipairs(redis.call('ZRANGEBYLEX', ORDERS .. ARGV[1], ARGV[2], ARGV[3], 'LIMIT', ARGV[4], ARGV[5])) do
    docs[index] = { key, redis.call('HGET', DOCS .. ARGV[1], key) }
  end
  return docs
`);

export const SLICES = script(`
  local slices = {}
  for index, range in ipairs(cjson.decode(ARGV[1])) do
    local first, length = boundsOf(range.log)
    local start = math.max(first, range.from or math.min(range.before, length) - range.limit)
    local finish = math.min(length, range.before or start + range.limit)
    local lines = finish > start and redis.call('LRANGE', LOGS .. range.log, start - first, finish - first - 1) or {}
    slices[index] = { first, length, start, lines }
  end
  return slices
`);

export const READ_STANDINGS = script(`
  local listed = {}
  for _, key in ipairs(redis.call('ZRANGEBYLEX', STANDINGS .. ARGV[3], '(' .. ARGV[1], '+', 'LIMIT', 0, ARGV[2])) do
    listed[#listed + 1] = { key, redis.call('HGET', DOCS .. '${ACCOUNTS}', string.sub(key, ${NAME_IN_STANDING_KEY + 1})) }
  end
  return listed
`);

export const STANDING_BEFORE = script(
  `return redis.call('ZREVRANGEBYLEX', STANDINGS .. '${COUNTED}', '(' .. ARGV[1], '-', 'LIMIT', 0, 1)`,
);

export const COUNT_ABOVE = script(`return redis.call('ZLEXCOUNT', STANDINGS .. '${COUNTED}', '-', '(' .. ARGV[1])`);
