import { expect, it } from "vitest";
import { wholePercent } from "./whole-percent.ts";

it.each([
  [0, "0%"],
  [1, "<1%"],
  [5, "1%"],
  [333, "33%"],
  [999, ">99%"],
  [1000, "100%"],
])("shows %i of 1,000 as %s", (part, text) => {
  expect(wholePercent(part, 1000)).toBe(text);
});
