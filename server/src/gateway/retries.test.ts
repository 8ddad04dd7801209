import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { StoreUnavailable } from "../store/store.ts";
import { Retries } from "./retries.ts";

let retries: Retries;
let faults: unknown[];
beforeEach(() => {
  vi.useFakeTimers();
  faults = [];
  retries = new Retries((error) => faults.push(error));
});
afterEach(() => vi.useRealTimers());

const rounds = (count) => vi.advanceTimersByTimeAsync(250 * count);

function shardThatIsAway() {
  const shard = { isAway: true, asked: 0, answered: 0 };
  const read = async () => {
    shard.asked++;
    if (shard.isAway) throw new StoreUnavailable("away");
    shard.answered++;
  };
  return Object.assign(shard, { read });
}

it("tries at once, then until the store answers, and once for each key", async () => {
  const [shard, key] = [shardThatIsAway(), {}];
  retries.run(() => shard.read(), key);
  retries.run(() => shard.read(), key);
  expect(shard.asked).toBe(2);
  await rounds(3);
  shard.isAway = false;
  await rounds(3);
  expect(shard).toMatchObject({ asked: 6, answered: 1 });
  expect(faults).toEqual([]);
});

it("spares a store that is away, and catches a crowd up in one round when it returns", async () => {
  const shard = shardThatIsAway();
  for (let count = 0; count < 1_000; count++) retries.run(shard.read, {});
  await rounds(1);
  expect(shard.asked).toBe(1_100);
  shard.isAway = false;
  await rounds(1);
  expect(shard.answered).toBe(1_000);
});

it("reaches work that waits behind a shard that stays away", async () => {
  const [lost, back] = [shardThatIsAway(), shardThatIsAway()];
  for (let count = 0; count < 250; count++) retries.run(lost.read, {});
  retries.run(back.read);
  back.isAway = false;
  await rounds(3);
  expect(back.answered).toBe(1);
});

it("reports any other error once, and tries nothing after it is stopped", async () => {
  const [shard, fault] = [shardThatIsAway(), new TypeError("a bug")];
  retries.run(() => Promise.reject(fault));
  await rounds(2);
  retries.run(shard.read);
  retries.stop();
  await rounds(2);
  expect([faults, shard.asked]).toEqual([[fault], 1]);
});
