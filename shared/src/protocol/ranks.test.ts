import { expect, it } from "vitest";
import { ranker } from "./ranks.ts";

const ranksOf = (guests) => guests.map(ranker()).map(({ rank }) => rank);

it("gives level guests one rank, and skips the ranks that they take up", () => {
  expect(ranksOf([5, 5, 0, 0, 0, -1].map((net) => ({ net })))).toEqual([1, 1, 3, 3, 3, 6]);
  expect(ranksOf([])).toEqual([]);
});

it("lets a removed guest neither lead nor split a tie", () => {
  const guests = [{ net: 9, removed: true }, { net: 5 }, { net: 5, removed: true }, { net: 5 }, { net: 0 }];
  expect(ranksOf(guests)).toEqual([null, 1, null, 1, 3]);
});

it("goes on from the guests who are ahead of a page", () => {
  expect([{ net: 5 }, { net: 5 }, { net: 0 }].map(ranker(10)).map(({ rank }) => rank)).toEqual([11, 11, 13]);
});
