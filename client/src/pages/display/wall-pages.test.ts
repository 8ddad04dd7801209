import { expect, it } from "vitest";
import { inStepWith, pageOfHeats } from "./wall-pages.ts";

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

it("counts the heats that it shows, while the contest is a heat or a stage ahead of them", () => {
  const stages = [{ heats: stage(6, 3) }];
  for (const pushed of [
    { number: 1, heats: 6, heatsEnded: 3 },
    { number: 2, heats: 1, heatsEnded: 0 },
  ]) {
    expect(inStepWith({ stage: pushed }, stages).stage).toEqual({ number: 1, heats: 6, heatsEnded: 2 });
    expect(inStepWith({ stage: pushed }, null).stage).toEqual(pushed);
  }
});
