import { expect, it } from "vitest";
import { pageOfHeats } from "./wall-pages.ts";

const stage = (count, playing) =>
  Array.from({ length: count }, (_, index) => ({
    number: index + 1,
    state: index + 1 === playing ? "playing" : index + 1 < playing ? "ended" : "waiting",
    seats: Array(7),
  }));

it("keeps the six heats of 40 players in their places", () => {
  expect(pageOfHeats(stage(6, 3), 5).heats.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6]);
});

it("goes through every heat of a large stage, and back to the one in play in between", () => {
  const turns = Array.from({ length: 8 }, (_, turn) => pageOfHeats(stage(29, 20), turn));
  expect(turns.map(({ page }) => page)).toEqual([1, 2, 1, 3, 1, 4, 1, 5]);
  expect(turns[0].heats[0].number).toBe(20);
  expect(new Set(turns.flatMap(({ heats }) => heats.map(({ number }) => number))).size).toBe(29);
});
