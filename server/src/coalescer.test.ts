import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { Coalescer } from "./coalescer.ts";

it("shares the next run among all who ask during one, and goes on after a failure", async () => {
  const coalescer = new Coalescer();
  const runs = [];
  const ask = () => coalescer.run(() => new Promise((resolve, reject) => runs.push({ resolve, reject })));
  const first = ask();
  await setImmediate();
  const later = [ask(), ask()];
  await setImmediate();
  expect(runs).toHaveLength(1);

  runs[0].reject(new Error("lost"));
  await expect(first).rejects.toThrow("lost");
  await setImmediate();
  runs[1].resolve("fresh");
  expect(await Promise.all(later)).toEqual(["fresh", "fresh"]);
  await coalescer.settled();
  expect(runs).toHaveLength(2);
});
