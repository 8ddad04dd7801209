import { StoreUnavailable } from "../../server/src/store/store.ts";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One node's link to the shared store, with the faults of a network and a disk. Time is the test's fake clock. */
export function faultyLink(store, random, tally) {
  const link = { faultRate: 0, isDead: false, frozenUntil: 0 };
  const fail = (kind) => {
    tally(kind);
    throw new StoreUnavailable(kind);
  };
  const call = async (part, method, args) => {
    await sleep(random.between(0, 3));
    while (Date.now() < link.frozenUntil) await sleep(link.frozenUntil - Date.now());
    if (link.isDead) throw new StoreUnavailable("dead");
    const fault =
      method === "commit" && random.chance(link.faultRate) && random.pick(["failed", "replyLost", "landedLate"]);
    if (fault === "failed") fail("commitFailed");
    if (fault === "landedLate") {
      setTimeout(() => store.storage.commit(...args), random.between(1, 80));
      fail("commitLandedLate");
    }
    const result = await store[part][method](...args);
    await sleep(random.between(0, 3));
    if (fault === "replyLost") fail("replyLost");
    if (link.isDead) throw new StoreUnavailable("dead");
    return result;
  };
  const faulty = (part) =>
    new Proxy(store[part], {
      // Only pruning reads whole contents through this, for its list of rooms.
      get: (own, method) => (method === "contents" ? own.contents.bind(own) : (...args) => call(part, method, args)),
    });
  link.store = { storage: faulty("storage"), messages: faulty("messages"), leases: faulty("leases") };
  return link;
}
