import { setImmediate, setTimeout } from "node:timers/promises";
import pLimit from "p-limit";

// A long read, such as a download or an audit, pauses between its pages so that it cannot hold up the tables. What they
// compete for is the event loop, so there is one queue for the whole process, whichever store is being read.

/** About as long as a page takes, so that long reads together leave the tables half of the time. */
const PAUSE_MS = 3;

const queue = pLimit(1);
let runningServers = 0;

/** Makes long reads pause while a server runs. Returns a function that stops the pacing. */
export function startPacing(): () => void {
  runningServers++;
  return () => void runningServers--;
}

/**
 * Reads resume one at a time, so however many there are, a bet waits for one page. With no server to protect, as in
 * `baccarat export`, it only yields to the event loop.
 */
export function pauseLongRead(): Promise<void> {
  return queue(() => (runningServers > 0 ? setTimeout(PAUSE_MS) : setImmediate()));
}
