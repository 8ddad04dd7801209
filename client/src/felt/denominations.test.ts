import { settingsOf } from "@baccarat/shared";
import { expect, it } from "vitest";
import { breakDown, chipsFor } from "./denominations.ts";

it.each([
  [5, 5_000, [1, 5, 25, 100, 500, 1_000]],
  [100, 100_000, [1, 100, 500, 1_000, 5_000, 25_000]],
  [30, 600, [1, 5, 25, 100, 500]],
  [1, 1, [1]],
])("offers a table of %i to %i the chips %j", (min, max, chips) => {
  const settings = settingsOf({ name: "T", limits: { min: min * 100, max: max * 100 } });
  expect(chipsFor(settings).map((chip) => chip / 100)).toEqual(chips);
});

it.each([
  [5, [5]],
  [631, [500, 100, 25, 5, 1]],
  [75, [25, 25, 25]],
  [4.75, [1, 1, 1, 1]],
  [0.25, [1]],
])("stacks %d as %j", (amount, chips) => {
  expect(breakDown(amount * 100).map((chip) => chip / 100)).toEqual(chips);
});
