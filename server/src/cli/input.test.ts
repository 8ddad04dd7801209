import { expect, it } from "vitest";
import { readLines } from "../lines.ts";
import { countJsonValues, readUpTo } from "./input.ts";

async function* inChunks(text, size) {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

async function linesOf(longest, bytes) {
  const lines = [];
  const tooLong = (number) => new Error(`line ${number} is over the limit of ${longest}`);
  for await (const line of readLines(bytes, longest, tooLong)) lines.push(line.join(":"));
  return lines;
}

it.each([1, 2, 3, 100])("gives the same lines from chunks of %i bytes", async (size) => {
  const lines = await linesOf(3, inChunks("9♥\r\n\r\nabc\rd\n\n庄", size));
  expect(lines).toEqual(["1:9♥", "2:", "3:abc", "4:d", "5:", "6:庄"]);
  await expect(linesOf(3, inChunks("abc\r\nabcd\r\n", size))).rejects.toThrow("line 2 is over the limit of 3");
});

it("reads up to its limit, and not a byte more", async () => {
  const text = "B".repeat(2 ** 20);
  expect((await readUpTo(1, inChunks(text, 50_000))).length).toBe(text.length);
  await expect(readUpTo(1, inChunks(`${text}B`, 50_000))).rejects.toThrow("over the limit of 1 MiB");
});

it("counts JSON's values, and nothing inside its strings", () => {
  expect(countJsonValues(JSON.stringify({ a: ['",[{', "\\", 3], b: ",,," }))).toBe(5);
});
