import { expect, it } from "vitest";
import { inStepWith } from "./in-step.ts";

it("counts the heats on screen, while the contest is a heat or a stage ahead of them", () => {
  const stages = [
    { heats: ["ended", "ended", "playing", "waiting", "waiting", "waiting"].map((state) => ({ state })) },
  ];
  for (const pushed of [
    { number: 1, heats: 6, heatsEnded: 3 },
    { number: 2, heats: 1, heatsEnded: 0 },
  ]) {
    expect(inStepWith({ stage: pushed }, stages).stage).toEqual({ number: 1, heats: 6, heatsEnded: 2 });
    expect(inStepWith({ stage: pushed }, null).stage).toEqual(pushed);
  }
});
