import { ACCOUNT_FIELDS, type Account, accountOf, BEST_NET, COUNTED, UNCOUNTED, UNLISTED } from "../accounts.ts";
import { ACCOUNTS, type Commit, LOG_STARTS, type Ref, SORTED, type Value } from "../store.ts";
import { PUBLISH, script } from "./scripts.ts";

/** Accounts' fields and documents go in columns, since Lua would make and collect a table for each row. */
export function encodeCommit(commit: Commit, notice: unknown): string {
  const { lease, expect = [], drop = [], dropLogs = [], trim = [], append = [], publish = [] } = commit;
  const setAccounts = (commit.setAccounts ?? []).map(([name, set]) => [name, ACCOUNT_FIELDS.map((each) => set[each])]);
  const postings = [...(commit.postings?.values() ?? [])];
  const by = {
    balance: postings.map(({ balance }) => balance),
    staked: postings.map(({ staked }) => staked),
    net: postings.map(({ net }) => net),
    needs: postings.map(({ needs }) => needs),
    countsDown: postings.map(({ countsDown = 0 }) => countsDown),
  };
  const remove: Ref[] = [];
  const put = new Map<string, Value[]>();
  for (const [collection, key, value] of commit.put ?? []) {
    if (value === null) remove.push([collection, key]);
    else if (!put.get(collection)?.push(key, value)) put.set(collection, [key, value]);
  }
  const posted = [...(commit.postings?.keys() ?? [])];
  const rows = { drop, dropLogs, trim, remove, put: [...put], append, publish };
  return JSON.stringify({ lease, expect, setAccounts, posted, by, ...rows, notice });
}

/** From the script's `listing`. */
export function decodeAccounts(json: string): Map<string, Account> {
  const [names, fields] = JSON.parse(json) as [string[], number[][]];
  return new Map(names.map((name, index) => [name, accountOf(fields[index] as number[])]));
}

/** Redis does not roll a script back, so this one makes every check before it changes any data. */
export const COMMIT = script(`${PUBLISH}
  local commit, channels = cjson.decode(ARGV[1]), ARGV[2]

  if commit.lease and tonumber(redis.call('HGET', FENCES, commit.lease.table)) ~= commit.lease.fence then
    return { 'fenced' }
  end
  for _, row in ipairs(commit.expect) do
    if (redis.call('HGET', DOCS .. row[1], row[2]) or cjson.null) ~= row[3] then return { 'conflict' } end
  end

  -- Snapshots in progress are sent what this commit overwrites. One whose reader has died is forgotten.
  local readers, undo = {}, {}
  for _, reader in ipairs(redis.call('ZRANGE', READERS, 0, -1)) do
    if tonumber(redis.call('ZSCORE', READERS, reader)) > now() then readers[#readers + 1] = reader
    else
      redis.call('ZREM', READERS, reader)
      redis.call('UNLINK', UNDO .. reader)
    end
  end
  local isRead = #readers > 0
  if isRead and #commit.trim + #commit.dropLogs > 0 then return { 'conflict' } end

  -- Lua unpacks at most 8,000 values at a time.
  local function inBatches(values, work)
    for first = 1, #values, 2000 do work(first, unpack(values, first, math.min(first + 1999, #values))) end
  end
  local function gather(lists, name, first, second)
    local list = lists[name] or {}
    local size = #list
    lists[name], list[size + 1], list[size + 2] = list, first, second
  end
  local function remembering(work)
    return setmetatable({}, { __index = function(known, key)
      known[key] = work(key)
      return known[key]
    end })
  end
  local function callWith(values, command, key) inBatches(values, function(_, ...) redis.call(command, key, ...) end) end

  local function parse(stored) return cjson.decode(stored or '[0,0,0,0,0,${UNLISTED}]') end
  local accounts = remembering(function(name) return parse(redis.call('HGET', DOCS .. '${ACCOUNTS}', name)) end)
  -- As they were, for those whose place in the standings may change.
  local before = {}
  local function keepBefore(name) before[name] = before[name] or { unpack(accounts[name]) } end
  -- Texts and stamps are made once, so none may be asked for while its account has yet to change.
  local texts = remembering(function(name)
    local held = accounts[name]
    -- cjson would write large numbers with only 14 digits.
    return string.format((held[7] or 0) > 0 and '[%d,%d,%d,%d,%d,%d,%d]' or '[%d,%d,%d,%d,%d,%d]', unpack(held))
  end)
  local stamps = remembering(function(name) return string.format('%d\\t%d\\t', accounts[name][1], accounts[name][4]) end)
  -- As JSON, which costs both ends less than a reply of many parts.
  local function listing(names)
    local held = {}
    for index, name in ipairs(names) do held[index] = texts[name] end
    return #names > 0 and '[' .. cjson.encode(names) .. ',[' .. table.concat(held, ',') .. ']]' or '[[],[]]'
  end
  local function listOf(held) return held[6] == ${COUNTED} and (held[7] or 0) > 0 and ${UNCOUNTED} or held[6] end
  local function standingKey(name, held)
    return string.format('%016d %016d %s', math.max(0, ${BEST_NET} - held[3]), held[5], name)
  end
  local function text(value)
    if type(value) == 'string' then return value end
    local stamp = value.stamp
    if type(stamp) == 'string' then return stamps[stamp] .. value.text end
    for index, name in ipairs(stamp) do stamp[index] = stamps[name] end
    return table.concat(stamp) .. value.text
  end

  local posted, by = commit.posted, commit.by
  inBatches(posted, function(first, ...)
    for index, stored in ipairs(redis.call('HMGET', DOCS .. '${ACCOUNTS}', ...)) do
      accounts[posted[first + index - 1]] = parse(stored)
    end
  end)
  for _, row in ipairs(commit.setAccounts) do
    keepBefore(row[1])
    for index, value in ipairs(row[2]) do if value ~= cjson.null then accounts[row[1]][index] = value end end
  end
  local short = {}
  for index, name in ipairs(posted) do
    if by.needs[index] ~= cjson.null and accounts[name][1] < by.needs[index] then short[#short + 1] = name end
  end
  if #short > 0 then return { 'short', listing(short) } end

  local function isSorted(collection) return string.sub(collection, 1, ${SORTED.length}) == '${SORTED}' end
  local function keepForReaders(collection, key)
    undo[#undo + 1] = { 'doc', collection, key, redis.call('HGET', DOCS .. collection, key) }
  end
  local function remove(collection, key)
    if isRead then keepForReaders(collection, key) end
    redis.call('HDEL', DOCS .. collection, key)
    if isSorted(collection) then redis.call('ZREM', ORDERS .. collection, key) end
  end
  -- The documents are keys and values by turns.
  local function put(collection, docs)
    local ordered = isSorted(collection) and {}
    for index = 1, #docs, 2 do
      if isRead then keepForReaders(collection, docs[index]) end
      if ordered then ordered[index], ordered[index + 1] = '0', docs[index] end
      docs[index + 1] = text(docs[index + 1])
    end
    local isNew = redis.call('SADD', COLLECTION_NAMES, collection) == 1
    if isRead and isNew then undo[#undo + 1] = { 'whole', collection, {} } end
    callWith(docs, 'HSET', DOCS .. collection)
    if ordered then callWith(ordered, 'ZADD', ORDERS .. collection) end
  end

  local changed = {}
  for index, name in ipairs(posted) do
    local held, net, countsDown = accounts[name], by.net[index], by.countsDown[index]
    if net ~= 0 or countsDown ~= 0 then keepBefore(name) end
    held[1], held[2], held[3], held[4] = held[1] + by.balance[index], held[2] + by.staked[index], held[3] + net, held[4] + 1
    if held[7] then held[7] = math.max(0, held[7] - countsDown) end
    changed[2 * index - 1], changed[2 * index] = name, texts[name]
  end
  for _, row in ipairs(commit.setAccounts) do
    changed[#changed + 1] = row[1]
    changed[#changed + 1] = texts[row[1]]
  end
  local leaving, entering = {}, {}
  for name, from in pairs(before) do
    local to = accounts[name]
    if from[3] ~= to[3] or from[5] ~= to[5] or listOf(from) ~= listOf(to) then
      if from[6] ~= ${UNLISTED} then gather(leaving, listOf(from), standingKey(name, from)) end
      if to[6] ~= ${UNLISTED} then gather(entering, listOf(to), '0', standingKey(name, to)) end
    end
  end
  for list, keys in pairs(leaving) do callWith(keys, 'ZREM', STANDINGS .. list) end
  for list, keys in pairs(entering) do callWith(keys, 'ZADD', STANDINGS .. list) end

  for _, collection in ipairs(commit.drop) do
    if isRead then undo[#undo + 1] = { 'whole', collection, redis.call('HGETALL', DOCS .. collection) } end
    redis.call('UNLINK', DOCS .. collection, ORDERS .. collection)
    redis.call('SREM', COLLECTION_NAMES, collection)
  end
  for _, log in ipairs(commit.dropLogs) do
    redis.call('UNLINK', LOGS .. log)
    redis.call('SREM', LOG_NAMES, log)
    remove('${LOG_STARTS}', log)
  end
  for _, row in ipairs(commit.trim) do
    local first, length = boundsOf(row[1])
    local start = math.min(row[2], length)
    if start > first then
      redis.call('LTRIM', LOGS .. row[1], start - first, -1)
      if start == length then redis.call('SREM', LOG_NAMES, row[1]) end
      put('${LOG_STARTS}', { row[1], string.format('%d', start) })
    end
  end
  for _, row in ipairs(commit.remove) do remove(row[1], row[2]) end
  if #changed > 0 then put('${ACCOUNTS}', changed) end
  -- Redis keeps up to 512 short fields as a list, and searches that for each. One long field makes it a table for good.
  if #posted > 64 then
    local long = string.rep(' ', 65)
    redis.call('HSET', DOCS .. '${ACCOUNTS}', long, '')
    redis.call('HDEL', DOCS .. '${ACCOUNTS}', long)
  end
  for _, row in ipairs(commit.put) do put(row[1], row[2]) end
  for _, row in ipairs(commit.append) do
    local count = redis.call('RPUSH', LOGS .. row[1], text(row[2]))
    if count == 1 then redis.call('SADD', LOG_NAMES, row[1]) end
    if isRead then undo[#undo + 1] = { 'log', row[1], count - 1 } end
  end
  if #undo > 0 then
    for _, reader in ipairs(readers) do redis.call('RPUSH', UNDO .. reader, cjson.encode(undo)) end
  end
  if commit.lease and commit.lease.setbackAt then
    redis.call('HSET', SETBACKS_MET, commit.lease.table, string.format('%d', commit.lease.setbackAt))
  end
  if commit.notice then publish('PUBLISH', channels .. commit.notice[1], commit.notice[2]) end
  local unsent = {}
  for _, row in ipairs(commit.publish) do
    if ARGV[3] ~= 'return' then publish(ARGV[3], channels .. row[1], text(row[2]))
    else
      unsent[#unsent + 1] = channels .. row[1]
      unsent[#unsent + 1] = text(row[2])
    end
  end

  local named = {}
  for name in pairs(accounts) do named[#named + 1] = name end
  return { 'done', listing(named), unsent, redis.call('INCR', WRITES) }
`);
