import { StoreUnavailable } from "../../server/src/store/store.ts";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One node's link to the shared store, with the faults of a network and a disk. Time is the test's fake clock. */
export function faultyLink(store, random, tally) {
  const link = { faultRate: 0, isDead: false, frozenUntil: 0 };
  const fail = (kind) => {
    tally(kind);
    throw new StoreUnavailable(kind);
  };
  const call = async (method, args) => {
    await sleep(random.between(0, 3));
    while (Date.now() < link.frozenUntil) await sleep(link.frozenUntil - Date.now());
    if (link.isDead) throw new StoreUnavailable("dead");
    const fault =
      method === "commit" && random.chance(link.faultRate) && random.pick(["failed", "replyLost", "landedLate"]);
    if (fault === "failed") fail("commitFailed");
    if (fault === "landedLate") {
      setTimeout(() => store.commit(...args), random.between(1, 80));
      fail("commitLandedLate");
    }
    const result = await store[method](...args);
    await sleep(random.between(0, 3));
    if (fault === "replyLost") fail("replyLost");
    if (link.isDead) throw new StoreUnavailable("dead");
    return result;
  };
  link.store = new Proxy(store, {
    get:
      (_, method) =>
      (...args) =>
        call(method, args),
  });
  return link;
}
