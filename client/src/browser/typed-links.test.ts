import { expect, it } from "vitest";
import { linkIn, meantBy } from "./typed-links.ts";

const SECRET = `${"a".repeat(30)}_-`;
const ROOM = "/r/0123456789abcdef";
const CARD = `${ROOM}#guest=0123456789abcdef.${SECRET}`;
const LINKS = [ROOM, "/r/ACEFHJ", "/tables/mini", "/tables/mini?as=spectator", CARD, `/claim#ab.${SECRET}`];
const ENDINGS = ["", ".", ").", "]", ",", "!", "?", '"', ">", "”", "…", "。", "），快来"];
const opened = (path) => meantBy(new URL(`https://club.example${path}`));

it.each([...LINKS, `${ROOM}/host#key=${SECRET}`])("opens %s with a sentence's end stuck to it", (link) => {
  expect(ENDINGS.map((ending) => opened(link + ending))).toEqual(ENDINGS.map(() => link));
});

it.each([
  "/",
  "/admin#key=open.sesame!",
  `/admin#key=${SECRET}.`,
  "/tables/mini/dealer#key=long-key.",
  "/r/AC%20EF",
  "/r/%E0",
])("leaves %s as it is", (link) => expect(opened(link)).toBe(link));

it.each(LINKS)("finds %s in a pasted message", (link) => {
  const url = `https://club.example${link}`;
  const messages = [url, `Come along (${url}). See you!`, `链接：${url}，快来`, `<${url}>`, `[${url}](${url})`];
  expect(messages.map(linkIn)).toEqual(messages.map(() => link));
});

it("finds no link in a code", () => {
  expect(linkIn("ACE-FHJ")).toBeNull();
});
