import { expect, it } from "vitest";
import { allowsRebuys } from "./rebuys.ts";

it.each([
  [null, true],
  [{ state: "running" }, true],
  [{ state: "starting" }, false],
  [{ state: "finishing" }, false],
  [{ state: "ended" }, false],
  [{ state: "running", heats: {} }, false],
])("offers a rebuy with the contest %j: %s", (contest, expected) => {
  expect(allowsRebuys(contest)).toBe(expected);
});
