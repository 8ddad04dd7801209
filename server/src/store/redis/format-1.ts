import { FORMAT_1, FORMAT_VERSION, type Ref, SERVER } from "../store.ts";
import { waitForOldNodes } from "./format.ts";
import type { RedisLink } from "./link.ts";
import { prefixOf, ROOT, script } from "./scripts.ts";

// Format 1 ran only on a single Redis, so these scripts may cross hash slots.

/**
 * Every command of an old node touches one of these before it writes. Each is left behind as a string, so that the
 * command fails on its type, however long that node has slept.
 */
const BLOCKING_KEYS = ["nodes", "owners", "fences", "collections", "logs"].concat(
  ["accounts", "players", "house", "versions", "views", "openTables"].map((name) => `docs:${name}`),
);

const FENCE_OFF = script(`
  if redis.call('GET', PREFIX .. 'format') ~= '1' then return 1 end
  for _, expiry in ipairs(redis.call('HVALS', PREFIX .. 'nodes')) do
    if tonumber(expiry) > now() then return 0 end
  end
  redis.call('SADD', '${prefixOf(SERVER)}collections', ARGV[1])
  redis.call('HSET', '${prefixOf(SERVER)}docs:' .. ARGV[1], ARGV[2], ARGV[3])
  redis.call('DEL', PREFIX .. 'nodes', PREFIX .. 'owners', FENCES)
  for index = 4, #ARGV do
    local key = PREFIX .. ARGV[index]
    if redis.call('EXISTS', key) == 1 then redis.call('RENAME', key, '${prefixOf(FORMAT_1)}' .. ARGV[index]) end
    redis.call('SET', key, 'Keep this key: it stops nodes of format 1')
  end
  redis.call('SET', PREFIX .. 'format', '${FORMAT_VERSION}')
  return 1
`);

const GATHER = script(`
  for _, name in ipairs(ARGV) do
    local kind = redis.call('TYPE', PREFIX .. name).ok
    if kind == 'hash' or kind == 'list' then redis.call('RENAME', PREFIX .. name, '${prefixOf(FORMAT_1)}' .. name) end
  end
`);

export async function closeFormat1(link: RedisLink, mark: [...Ref, string]): Promise<void> {
  await waitForOldNodes(async () => (await link.run(FENCE_OFF, ROOT, [...mark, ...BLOCKING_KEYS])) === 1);
  for (const [set, kind] of Object.entries({ collections: "docs:", logs: "log:" })) {
    for await (const names of link.scan("SSCAN", prefixOf(FORMAT_1) + set)) {
      await link.run(
        GATHER,
        ROOT,
        names.map((name) => kind + name),
      );
    }
  }
}
