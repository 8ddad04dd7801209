import { expect, it } from "vitest";
import { inSteadyOrder } from "./steady-order.ts";

/** A capital is a table with people. */
const listed = (letters) =>
  [...letters].map((letter) => ({ id: letter.toLowerCase(), crowd: { seated: +(letter < "a") } }));

it.each([
  ["", "aBcD", "bdac"],
  ["abc", "Cab", "abc"],
  ["abc", "Dac", "adc"],
  ["abc", "Eabcd", "abced"],
  ["abc", "ac", "ac"],
])("shows tables that were in the order '%s', and are now listed as %s, as %s", (before, now, shown) => {
  expect(inSteadyOrder([...before], listed(now)).map(({ id }) => id)).toEqual([...shown]);
});

it("puts an empty table that waits for a dealer below those that can be played", () => {
  const [a, b] = listed("ab");
  const unstaffed = { ...a, mode: "dealer", crowd: { seated: 0, dealers: 0 } };
  expect(inSteadyOrder([], [unstaffed, b])).toEqual([b, unstaffed]);
});
