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
  ["kinds of ticket", "Name\tTicket\nAnn Lee\tMember\nZoë O'Neil\tGuest\n王小明\tMember"],
  ["counts of guests before the names", "Guests\tName\n2\tAnn Lee\n1\tZoë O'Neil\n2\t王小明"],
  [
    "a form's question",
    "Time\tWhat is your name?\tDiet\n9:00\tAnn Lee\tnone\n9:05\tZoë O'Neil\tvegan\n9:10\t王小明\tnone",
  ],
  ["a question alone", "What is your name?\nAnn Lee\nZoë O'Neil\n王小明"],
  ["whole names beside surnames", "Name\tSurname\nAnn Lee\tLee\nZoë O'Neil\tO'Neil\n王小明\t王"],
  ["ditto marks", 'Name\tDiet\nAnn Lee\t"\nZoë O\'Neil\t"\n王小明\tvegan'],
  ["two sheets, one after the other", "Name\tTable\nAnn Lee\t1\nName\tTable\nZoë O'Neil\t2\n王小明\t2"],
  ["a table from a chat", "| Name | Table |\n|---|---|\n| Ann Lee | 1 |\n| Zoë O'Neil | 1 |\n| 王小明 | 2 |"],
  ["a block from a chat", "```\nAnn Lee\nZoë O'Neil\n王小明\n```"],
  ["a CSV file with semicolons", "姓名;电话\nAnn Lee;1\nZoë O'Neil;2\n王小明;3"],
])("reads %s", (_, pasted) => {
  expect(readGuestList(pasted).names).toEqual(NAMES);
});

it("keeps namesakes, nicknames and a comma inside a name", () => {
  const names = ['"Ace" Rothstein', "Sam", "Sam", "Martin King, Jr.", "007", "=1+1"];
  expect(readGuestList(names.join("\n")).names).toEqual(names);
});

it("keeps a comma inside the names under a lone heading", () => {
  expect(readGuestList("Name\nLee, Ann\nLee, Bob\nCy Ray").names).toEqual(["Lee, Ann", "Lee, Bob", "Cy Ray"]);
});

const fatesOf = (pasted, choices) => readGuestList(pasted, choices).rows.map(({ name, leftOut }) => leftOut ?? name);

it.each([["Ann\nBob\nGuest\nCy"], ["Ann\nPlayer\nNo name yet\nCy"], ["Guest\nAnn\nGuest"]])(
  "takes no line of %j for a heading",
  (pasted) => {
    expect(fatesOf(pasted)).toEqual(pasted.split("\n"));
  },
);

it.each(["First name\tLast name", "Name\tSurname"])(
  "keeps a surname that lies within the first name, under %j",
  (heading) => {
    expect(fatesOf(`${heading}\nLily\tLi\nMary\tMa`)).toEqual(["heading", "Lily Li", "Mary Ma"]);
  },
);

it.each(["Ann\tLee\t5\nBob\tRay\t6", "Ann\tGuest\nBob\tMember", "Company name\tWho\nAcme\tAnn\nApex\tBob"])(
  "asks which column of %j holds the names",
  (pasted) => expect(readGuestList(pasted)).toMatchObject({ names: [], columns: [] }),
);

it("reads the columns, heading and split that the host chose", () => {
  const pasted = "Nom,Prénom\nLee,Ann\nRay,Bob";
  expect([
    fatesOf(pasted, { heading: 1, columns: [1, 0] }),
    fatesOf(pasted, { heading: 0, columns: [1] }),
    fatesOf(pasted, { split: "lines" }),
    fatesOf("Ann, Bob\nCy, Di", { split: "list" }),
  ]).toEqual([
    ["heading", "Ann Lee", "Bob Ray"],
    ["Prénom", "Ann", "Bob"],
    ["Nom,Prénom", "Lee,Ann", "Ray,Bob"],
    ["Ann", "Bob", "Cy", "Di"],
  ]);
});

it("gives every row a card or a reason, and lets the host overrule it", () => {
  const pasted = "Rowing club\n\nName\tPaid\nAnn\t5\n\t5\nBob\t5\nSum\t15";
  const { rows } = readGuestList(pasted);
  expect(rows.map(({ number }) => number)).toEqual([1, 3, 4, 5, 6, 7]);
  expect(fatesOf(pasted)).toEqual(["aboveHeading", "heading", "Ann", "empty", "Bob", "noName"]);
  const ticks = { [rows[2].key]: false, [rows[5].key]: true };
  expect(fatesOf(pasted.replace("Ann", "Al\t5\nAnn"), { ticks }).slice(2)).toEqual([
    "Al",
    "unticked",
    "empty",
    "Bob",
    "Sum",
  ]);
});

it("marks a name that is too long, or was given before", () => {
  const { rows } = readGuestList(`Sam\n${"é".repeat(32)}\n${"é".repeat(33)}\nSam`);
  expect(rows.map(({ doubt }) => doubt)).toEqual([null, null, "tooLong", "repeated"]);
});

it("counts a flag as one character, as the server does", () => {
  const { rows } = readGuestList(`${"a".repeat(31)}🇬🇧\n${"a".repeat(32)}🇬🇧`);
  expect(rows.map(({ doubt }) => doubt)).toEqual([null, "tooLong"]);
});

it("doubts a title and a heading that it cannot read", () => {
  const pasted = "Gala list\n\nVorname;Nachname;Ticket;Anzahl\nJan;Ott;Gast;1\nEva;Roth;Gast;2";
  const { rows } = readGuestList(pasted, { columns: [0, 1] });
  expect(rows.filter(({ name }) => name).map(({ name, doubt }) => [name, doubt])).toEqual([
    ["Gala list", "unlike"],
    ["Vorname Nachname", "unlike"],
    ["Jan Ott", null],
    ["Eva Roth", null],
  ]);
});

it("notices a column that counts guests, and not one that numbers the rows", () => {
  const countsOf = (...numbers) =>
    readGuestList(["Name\tQty", ...NAMES.map((name, row) => `${name}\t${numbers[row]}`)].join("\n")).counts;
  expect([countsOf(1, 3, 1), countsOf(1, 2, 3), countsOf(1, 1, 1)]).toEqual([{ column: 1, total: 5 }, null, null]);
});
