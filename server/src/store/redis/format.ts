import { setTimeout as pause } from "node:timers/promises";
import { elapsedMs } from "../../clock.ts";
import { Failure } from "../../failure.ts";
import { FORMAT_VERSION, type Ref, SERVER } from "../store.ts";
import type { RedisLink } from "./link.ts";
import { prefixOf, ROOT, script } from "./scripts.ts";

export const FORMAT_KEY = `${ROOT}format`;
const LONGEST_WAIT_MS = 10_000;
const ASK_EVERY_MS = 200;

/** A mark that is there already is that of an earlier upgrade, which must be finished first. */
const MARK_IF_NO_NODES = script(`
for _, expiry in ipairs(redis.call('HVALS', PREFIX .. 'nodes')) do
  if tonumber(expiry) > now() then return 0 end
end
redis.call('SADD', PREFIX .. 'collections', ARGV[1])
redis.call('HSETNX', PREFIX .. 'docs:' .. ARGV[1], ARGV[2], ARGV[3])
return 1
`);

/** Tries until `begin` says that it has found no node of an older version running. */
export async function waitForOldNodes(begin: () => Promise<boolean>): Promise<void> {
  const giveUpAt = elapsedMs() + LONGEST_WAIT_MS;
  while (!(await begin())) {
    if (elapsedMs() > giveUpAt) {
      throw new Failure(
        "A node of an older version is still running on this Redis, so it was not upgraded; stop every old node, then start again",
      );
    }
    await pause(ASK_EVERY_MS);
  }
}

/** For any format but 1. In a cluster the two keys lie apart, so the mark goes first, and no upgrade is ever skipped. */
export async function raiseFormat(link: RedisLink, mark: [...Ref, string]): Promise<void> {
  await waitForOldNodes(
    async () =>
      // Then the nodes that are running are new ones, which started in the same moment.
      (await link.send(FORMAT_KEY, ["GET", FORMAT_KEY])) === String(FORMAT_VERSION) ||
      (await link.run(MARK_IF_NO_NODES, prefixOf(SERVER), mark)) === 1,
  );
  await link.send(FORMAT_KEY, ["SET", FORMAT_KEY, String(FORMAT_VERSION)]);
}
