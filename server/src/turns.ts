import { setImmediate, setTimeout } from "node:timers/promises";

/** About as long as a page takes, so that long reads together leave the tables half of the time. */
const REST_MS = 3;

let last: Promise<unknown> = Promise.resolve();
let servers = 0;

/** Long reads rest between pages until the answer is called. A command that serves nobody else has no reason to. */
export function paceLongReads(): () => void {
  servers++;
  return () => void servers--;
}

/** For long reads, between their pages. They go on one at a time, so however many there are, a bet waits for one page. */
export function nextTurn(): Promise<unknown> {
  last = last.then(() => (servers > 0 ? setTimeout(REST_MS) : setImmediate()));
  return last;
}
