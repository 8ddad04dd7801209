import { expect, it } from "vitest";
import { readGuestList } from "./guest-list.ts";

const NAMES = ["Ann Lee", "Zoë O'Neil", "王小明"];

it.each([
  ["one name a line", "Ann Lee\nZoë O'Neil\n王小明"],
  [
    "Windows lines, a byte order mark, gaps and stray spaces",
    "\ufeff Ann\u00a0Lee \r\n\r\nZoe\u0308  O'Neil\r\n王小明\r\n\r\n",
  ],
  ["a numbered list", "1. Ann Lee\n2) Zoë O'Neil\n3、王小明"],
  ["bullets and trailing commas", "- Ann Lee,\n• Zoë O'Neil,\n* 王小明"],
  ["one line", "Ann Lee, Zoë O'Neil、王小明"],
  ["a column with its heading", "Name:\nAnn Lee\nZoë O'Neil\n王小明"],
  [
    "columns under a title",
    "Guests\t\t\n\t\t\nTable\tFull name\tDiet\nRed\tAnn Lee\tvegan\nRed\tZoë O'Neil\t\n\t\t\nBlue\t王小明\t\n",
  ],
  ["first and last names", "Surname\tFirst name\tEmail\nLee\tAnn\ta@x.org\nO'Neil\tZoë\t\n王\t小明\t"],
  ["numbers and addresses beside them", "1\tAnn Lee\ta@x.org\tyes\n2\tZoë O'Neil\tz@x.org\tno\n3\t王小明\t\tyes"],
  ["a CSV file", 'name,note\n"Ann Lee","late, maybe"\nZoë O\'Neil,"two\nlines"\n王小明,'],
  ["a sheet with a total under it", "Name\tPaid\nAnn Lee\t5\nZoë O'Neil\t5\n王小明\t5\nTotal\t15\n"],
  ["an email's recipients", '"Ann Lee" <a@x.org>; Zoë O\'Neil <z@x.org>; 王小明 <w@x.org>'],
  ["a block from a chat", "```\nAnn Lee\nZoë O'Neil\n王小明\n```"],
  ["a CSV file with semicolons", "姓名;电话\nAnn Lee;1\nZoë O'Neil;2\n王小明;3"],
])("reads %s", (_, pasted) => {
  expect(readGuestList(pasted)).toMatchObject({ names: NAMES, columns: [] });
});

it("keeps namesakes, nicknames and a comma inside a name", () => {
  const names = ['"Ace" Rothstein', "Sam", "Sam", "Martin King, Jr.", "007", "=1+1"];
  expect(readGuestList(names.join("\n")).names).toEqual(names);
});

it("keeps a comma inside the names under a lone heading", () => {
  expect(readGuestList("Name\nLee, Ann\nLee, Bob\nCy Ray").names).toEqual(["Lee, Ann", "Lee, Bob", "Cy Ray"]);
});

it("asks which column holds the names when nothing says", () => {
  const pasted = "Ann\tLee\t5\nBob\tRay\t6";
  expect([undefined, 1, "together"].map((choice) => readGuestList(pasted, choice))).toMatchObject([
    { names: [], columns: ["Ann", "Lee"] },
    { names: ["Lee", "Ray"] },
    { names: ["Ann Lee", "Bob Ray"] },
  ]);
  expect(readGuestList("Lee, Ann\nRay, Bob", "together").names).toEqual(["Lee, Ann", "Ray, Bob"]);
});

it("says which lines it left out", () => {
  expect(readGuestList("Rowing club\nName\nAnn").skipped).toEqual(["Rowing club", "Name"]);
});
