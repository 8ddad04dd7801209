import { ERROR_TEXTS } from "@baccarat/shared";
import { describe, expect, it } from "vitest";
import { GAME_ENGLISH } from "../felt/game-english.ts";
import { bestLanguage } from "./best-language.ts";

const files = import.meta.glob("../../languages/*/*.json", { eager: true, import: "default" });
const TAGS = [...new Set(Object.keys(files).map((path) => path.split("/").at(-2)))];

function flatten(group, prefix = "") {
  return Object.entries(group).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

/** Each text by its key, with one plural form standing for all. */
function textsOf(tag, ...others) {
  const own = Object.entries(files).flatMap(([path, file]) => (path.includes(`/${tag}/`) ? [file] : []));
  return new Map(
    [...others, ...own].flatMap((file) => flatten(file)).map(([key, text]) => [key.replace(/_(one|other)$/, ""), text]),
  );
}

const valuesIn = (text) => [...text.matchAll(/{{(\w+)/g)].map(([, name]) => name);

describe.each(TAGS.filter((tag) => tag !== "en"))("the %s files", (tag) => {
  const english = textsOf("en", { game: GAME_ENGLISH, error: ERROR_TEXTS });
  const texts = textsOf(tag);

  it("have every text that English has, and no other", () => {
    expect([...texts.keys()].sort()).toEqual([...english.keys()].sort());
  });

  it("ask only for values that the English text is given", () => {
    const strays = [...texts].filter(([key, text]) =>
      valuesIn(text).some((name) => !valuesIn(english.get(key) ?? "").includes(name)),
    );
    expect(strays).toEqual([]);
  });
});

it.each([
  [["zh-CN"], "zh-Hans"],
  [["zh-HK", "en"], "zh-Hant"],
  [["zh-MO"], "zh-Hant"],
  [["zh-TW"], "zh-Hant"],
  [["fr", "en-US@posix"], "en"],
  [["C", "de"], undefined],
])("chooses for %j the language %s", (preferred, expected) => {
  expect(bestLanguage(preferred, ["en", "zh-Hans", "zh-Hant"])).toBe(expected);
});
