import { expect, it } from "vitest";
import { statementLine } from "../../../../shared/src/contract/guests.ts";
import { csvWords } from "./csv-words.ts";

it("has a word for every kind of line in a statement", () => {
  const kinds = statementLine.options.flatMap(({ shape }) => shape.kind.options ?? shape.kind.value);
  const worded = Object.keys(csvWords()).flatMap((key) => /^kind (\w+)/.exec(key)?.[1] ?? []);
  expect(worded.sort()).toEqual(kinds.sort());
});
