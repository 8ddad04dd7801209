import { StoreUnavailable } from "../../server/src/store/store.ts";

/** Only pruning reads whole contents, for its list of rooms. Unsubscribing has no answer, and so cannot fail. */
const DIRECT = ["contents", "unsubscribe"];

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One node's link to the shared store, with the faults of a network and a disk. Time is the test's fake clock. */
export function faultyLink(store, random, tally) {
  const link = { faultRate: 0, nextFault: null, isDead: false, frozenUntil: 0, onCommit: () => {} };
  const fail = (kind) => {
    tally(kind);
    throw new StoreUnavailable(kind);
  };
  const nextFault = () => {
    const ordered = link.nextFault;
    link.nextFault = null;
    return ordered ?? (random.chance(link.faultRate) && random.pick(["failed", "replyLost", "landedLate"]));
  };
  const call = async (part, method, args) => {
    if (method === "commit") link.onCommit(args[1]);
    await sleep(random.between(0, 3));
    while (Date.now() < link.frozenUntil) await sleep(link.frozenUntil - Date.now());
    if (link.isDead) throw new StoreUnavailable("dead");
    const fault = method === "commit" && nextFault();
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
      get: (own, method) => (DIRECT.includes(method) ? own[method].bind(own) : (...args) => call(part, method, args)),
    });
  link.store = {
    storage: faulty("storage"),
    messages: faulty("messages"),
    leases: faulty("leases"),
    shards: store.shards,
  };
  return link;
}
