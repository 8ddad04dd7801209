import { BEST_NET, COUNTED, UNCOUNTED, UNLISTED } from "../accounts.ts";
import { ACCOUNTS, LOG_STARTS, SORTED } from "../store.ts";
import { PUBLISH, script } from "./scripts.ts";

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
  local function callFor(lists, command, prefix)
    for name, list in pairs(lists) do inBatches(list, function(_, ...) redis.call(command, prefix .. name, ...) end) end
  end

  local function parse(stored) return cjson.decode(stored or '[0,0,0,0,0,${UNLISTED}]') end
  local accounts = remembering(function(name) return parse(redis.call('HGET', DOCS .. '${ACCOUNTS}', name)) end)
  local before = {}
  local function changing(name)
    before[name] = before[name] or { unpack(accounts[name]) }
    return accounts[name]
  end
  -- Texts and stamps are made once, so none may be asked for while its account has yet to change.
  local texts = remembering(function(name)
    local held = accounts[name]
    -- cjson would write large numbers with only 14 digits.
    return string.format((held[7] or 0) > 0 and '[%d,%d,%d,%d,%d,%d,%d]' or '[%d,%d,%d,%d,%d,%d]', unpack(held))
  end)
  local stamps = remembering(function(name) return string.format('%d\\t%d\\t', accounts[name][1], accounts[name][4]) end)
  local function listOf(held) return held[6] == ${COUNTED} and (held[7] or 0) > 0 and ${UNCOUNTED} or held[6] end
  local function standingKey(name, held)
    return string.format('%016d %016d %s', math.max(0, ${BEST_NET} - held[3]), held[5], name)
  end
  local function text(value) return type(value) == 'string' and value or stamps[value.stamp] .. value.text end

  local posted = {}
  for index, row in ipairs(commit.postings) do posted[index] = row[1] end
  inBatches(posted, function(first, ...)
    for index, stored in ipairs(redis.call('HMGET', DOCS .. '${ACCOUNTS}', ...)) do
      accounts[posted[first + index - 1]] = parse(stored)
    end
  end)
  for _, row in ipairs(commit.setAccounts) do
    local held = changing(row[1])
    for index, value in ipairs(row[2]) do if value ~= cjson.null then held[index] = value end end
  end
  local short = {}
  for _, row in ipairs(commit.postings) do
    if row[5] ~= cjson.null and accounts[row[1]][1] < row[5] then
      short[#short + 1] = row[1]
      short[#short + 1] = texts[row[1]]
    end
  end
  if #short > 0 then return { 'short', short } end

  local puts, ordered = {}, {}
  local isSorted = remembering(function(collection) return string.sub(collection, 1, ${SORTED.length}) == '${SORTED}' end)
  local function put(collection, key, value)
    if isRead then undo[#undo + 1] = { 'doc', collection, key, redis.call('HGET', DOCS .. collection, key) } end
    if value then gather(puts, collection, key, value) else redis.call('HDEL', DOCS .. collection, key) end
    if not isSorted[collection] then return end
    if value then gather(ordered, collection, '0', key) else redis.call('ZREM', ORDERS .. collection, key) end
  end

  for _, row in ipairs(commit.postings) do
    local held = changing(row[1])
    held[1], held[2], held[3], held[4] = held[1] + row[2], held[2] + row[3], held[3] + row[4], held[4] + 1
    if held[7] then held[7] = math.max(0, held[7] - row[6]) end
  end
  local done, leaving, entering = {}, {}, {}
  for name, from in pairs(before) do
    local to = accounts[name]
    put('${ACCOUNTS}', name, texts[name])
    if from[3] ~= to[3] or from[5] ~= to[5] or listOf(from) ~= listOf(to) then
      if from[6] ~= ${UNLISTED} then gather(leaving, listOf(from), standingKey(name, from)) end
      if to[6] ~= ${UNLISTED} then gather(entering, listOf(to), '0', standingKey(name, to)) end
    end
  end
  callFor(leaving, 'ZREM', STANDINGS)
  callFor(entering, 'ZADD', STANDINGS)

  for _, collection in ipairs(commit.drop) do
    if isRead then undo[#undo + 1] = { 'whole', collection, redis.call('HGETALL', DOCS .. collection) } end
    redis.call('UNLINK', DOCS .. collection, ORDERS .. collection)
    redis.call('SREM', COLLECTION_NAMES, collection)
  end
  for _, log in ipairs(commit.dropLogs) do
    redis.call('UNLINK', LOGS .. log)
    redis.call('SREM', LOG_NAMES, log)
    put('${LOG_STARTS}', log, nil)
  end
  for _, row in ipairs(commit.trim) do
    local first, length = boundsOf(row[1])
    local start = math.min(row[2], length)
    if start > first then
      redis.call('LTRIM', LOGS .. row[1], start - first, -1)
      if start == length then redis.call('SREM', LOG_NAMES, row[1]) end
      put('${LOG_STARTS}', row[1], string.format('%d', start))
    end
  end
  for _, row in ipairs(commit.put) do put(row[1], row[2], row[3] ~= cjson.null and text(row[3])) end
  for collection in pairs(puts) do
    local isNew = redis.call('SADD', COLLECTION_NAMES, collection) == 1
    if isRead and isNew then undo[#undo + 1] = { 'whole', collection, {} } end
  end
  callFor(puts, 'HSET', DOCS)
  callFor(ordered, 'ZADD', ORDERS)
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

  for name in pairs(accounts) do
    done[#done + 1] = name
    done[#done + 1] = texts[name]
  end
  return { 'done', done, unsent, redis.call('INCR', WRITES) }
`);
