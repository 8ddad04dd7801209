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
