import { expect, it } from "vitest";
import { hasLostSeat } from "./session.ts";

it.each([
  ["a guest whose seat was freed", { role: "spectator", you: { seat: null }, view: {} }, true],
  ["a guest who found the table full", { role: "spectator", you: null, view: {} }, false],
  ["a guest whose heat is over", { role: "spectator", you: { seat: null }, view: { contest: { heats: {} } } }, false],
  ["a seated guest", { role: "player", you: { seat: 1 }, view: {} }, false],
])("knows whether %s has lost a seat", (_, shown, expected) => {
  expect(hasLostSeat(shown)).toBe(expected);
});
