import { createHash } from "node:crypto";
import { ACCOUNTS } from "./store.ts";

export const PREFIX = "baccarat:";
export const DOCS = `${PREFIX}docs:`;
export const LOGS = `${PREFIX}log:`;

export interface Script {
  source: string;
  sha: string;
}

function script(body: string): Script {
  const source = `
    local DOCS, LOGS = '${DOCS}', '${LOGS}'
    local COLLECTION_NAMES, LOG_NAMES = '${PREFIX}collections', '${PREFIX}logs'
    local NODES, OWNERS, FENCES = '${PREFIX}nodes', '${PREFIX}owners', '${PREFIX}fences'
    local function now()
      local time = redis.call('TIME')
      return time[1] * 1000 + math.floor(time[2] / 1000)
    end
    ${body}`;
  return { source, sha: createHash("sha1").update(source).digest("hex") };
}

/** Redis does not roll a script back, so this one makes every check before its first write. */
export const COMMIT = script(`
  local commit, channels = cjson.decode(ARGV[1]), ARGV[2]
  local ACCOUNTS = DOCS .. '${ACCOUNTS}'

  if commit.lease and tonumber(redis.call('HGET', FENCES, commit.lease.table)) ~= commit.lease.fence then
    return { 'fenced' }
  end
  for _, row in ipairs(commit.expect) do
    if (redis.call('HGET', DOCS .. row[1], row[2]) or cjson.null) ~= row[3] then return { 'conflict' } end
  end

  local accounts = {}
  local function account(name)
    accounts[name] = accounts[name] or cjson.decode(redis.call('HGET', ACCOUNTS, name) or '[0,0,0,0]')
    return accounts[name]
  end
  -- cjson would write large numbers with only 14 digits.
  local function accountText(name) return string.format('[%d,%d,%d,%d]', unpack(account(name))) end
  local function text(value)
    if type(value) == 'string' then return value end
    local stamp = account(value.stamp)
    return string.format('{"balance":%d,"balanceVersion":%d,', stamp[1], stamp[4]) .. string.sub(value.json, 2)
  end

  -- In batches, since Lua unpacks at most 8,000 values at a time.
  for first = 1, #commit.postings, 2000 do
    local names = {}
    for index = first, math.min(first + 1999, #commit.postings) do names[#names + 1] = commit.postings[index][1] end
    for index, stored in ipairs(redis.call('HMGET', ACCOUNTS, unpack(names))) do
      accounts[names[index]] = cjson.decode(stored or '[0,0,0,0]')
    end
  end

  local short = { 'short' }
  for _, row in ipairs(commit.postings) do
    if account(row[1])[1] < row[5] and row[5] > 0 then
      short[#short + 1] = row[1]
      short[#short + 1] = accountText(row[1])
    end
  end
  if #short > 1 then return short end

  local puts = {}
  local function put(collection, key, value)
    local fields = puts[collection] or {}
    puts[collection] = fields
    fields[#fields + 1] = key
    fields[#fields + 1] = value
  end
  for _, row in ipairs(commit.postings) do
    local held = account(row[1])
    held[1], held[2], held[3], held[4] = held[1] + row[2], held[2] + row[3], held[3] + row[4], held[4] + 1
    put('${ACCOUNTS}', row[1], accountText(row[1]))
  end
  for _, collection in ipairs(commit.drop) do
    redis.call('UNLINK', DOCS .. collection)
    redis.call('SREM', COLLECTION_NAMES, collection)
  end
  for _, row in ipairs(commit.put) do
    if row[3] == cjson.null then redis.call('HDEL', DOCS .. row[1], row[2]) else put(row[1], row[2], text(row[3])) end
  end
  for collection, fields in pairs(puts) do
    redis.call('SADD', COLLECTION_NAMES, collection)
    for first = 1, #fields, 2000 do
      redis.call('HSET', DOCS .. collection, unpack(fields, first, math.min(first + 1999, #fields)))
    end
  end
  for _, row in ipairs(commit.append) do
    if redis.call('RPUSH', LOGS .. row[1], text(row[2])) == 1 then redis.call('SADD', LOG_NAMES, row[1]) end
  end
  for _, row in ipairs(commit.publish) do redis.call('PUBLISH', channels .. row[1], text(row[2])) end

  local done = { 'done' }
  for name in pairs(accounts) do
    done[#done + 1] = name
    done[#done + 1] = accountText(name)
  end
  return done
`);

export const GET = script(`
  local values = {}
  for index = 1, #ARGV, 2 do values[#values + 1] = redis.call('HGET', DOCS .. ARGV[index], ARGV[index + 1]) end
  return values
`);

export const SNAPSHOT = script(`
  local docs, logs = {}, {}
  for _, collection in ipairs(redis.call('SMEMBERS', COLLECTION_NAMES)) do
    local fields = redis.call('HGETALL', DOCS .. collection)
    for index = 1, #fields, 2 do docs[#docs + 1] = { collection, fields[index], fields[index + 1] } end
  end
  for _, log in ipairs(redis.call('SMEMBERS', LOG_NAMES)) do logs[#logs + 1] = { log, redis.call('LLEN', LOGS .. log) } end
  return { docs, logs }
`);

/** Leases run on Redis's clock, so the nodes' clocks need not agree about them. */
export const HEARTBEAT = script(`
  local time, alive = now(), {}
  redis.call('HSET', NODES, ARGV[1], string.format('%d', time + ARGV[2]))
  local nodes = redis.call('HGETALL', NODES)
  for index = 1, #nodes, 2 do
    if tonumber(nodes[index + 1]) > time then alive[#alive + 1] = nodes[index] else redis.call('HDEL', NODES, nodes[index]) end
  end
  return { alive, redis.call('HGETALL', OWNERS) }
`);

export const CLAIM = script(`
  local owner = redis.call('HGET', OWNERS, ARGV[1])
  if owner and owner ~= ARGV[2] and tonumber(redis.call('HGET', NODES, owner) or 0) > now() then return 0 end
  redis.call('HSET', OWNERS, ARGV[1], ARGV[2])
  return redis.call('HINCRBY', FENCES, ARGV[1], 1)
`);

export const RELEASE = script(`
  if redis.call('HGET', FENCES, ARGV[1]) ~= ARGV[2] then return 0 end
  redis.call('HDEL', OWNERS, ARGV[1])
  return redis.call('HINCRBY', FENCES, ARGV[1], 1)
`);
