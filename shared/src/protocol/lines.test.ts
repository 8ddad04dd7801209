import { describe, expect, it } from "vitest";
import { lengthOf, lookOf } from "./lines.ts";

describe("two names", () => {
  it.each([
    ["a soft hyphen", "Cal", "Cal\u00ad"],
    ["a joiner and a variation selector", "Cal", "C\u200dal\ufe0f"],
    ["a blank letter", "Cal", "Cal\u3164\u2800"],
    ["spacing", "Ann Lee", "AnnLee"],
    ["case", "Cal", "CAL"],
    ["case, in Cyrillic", "Вова", "вова"],
    ["case, in Greek", "Νικος", "ΝΙΚΟΣ"],
    ["width", "Cal", "Ｃａｌ"],
    ["mathematical letters", "Cal", "𝐂𝐚𝐥"],
    ["how an accent is encoded", "Zoë", "Zoe\u0308"],
    ["Cyrillic twins", "Cal", "\u0421\u0430l"],
    ["Greek twins", "Coco", "\u03f9\u03bf\u03f2o"],
    ["a capital I for an l", "Cal", "CaI"],
    ["digits", "Bob Lol", "B0b Lo1"],
    ["rn for m", "Sam", "Sarn"],
  ])("look the same when they differ only by %s", (_, one, other) => {
    expect(lookOf(one)).toBe(lookOf(other));
  });

  it.each([
    ["Cal", "Col"],
    ["Zoe", "Zoë"],
    ["Ann", "Anna"],
    ["王明", "王朋"],
    ["Маша", "Даша"],
  ])("look different: %s and %s", (one, other) => {
    expect(lookOf(one)).not.toBe(lookOf(other));
  });
});

it.each([
  "Zoë",
  "é̂x",
  "🇲🇴🇭🇰",
  "👨‍👩‍👧‍👦 👍🏽",
  "🏴󠁧󠁢󠁳󠁣󠁴󠁿1️⃣",
  "陳大文",
  "한글 ᄒᆞᆫ",
  "น้ำ กำ",
  "क्षत्रिय",
  "മലയാളം",
  "தமிழ்",
  "می‌خواهم",
  "ｶﾞｷﾞ",
])("counts %s as Unicode's rules for characters do", (text) =>
  expect(lengthOf(text)).toBe([...new Intl.Segmenter().segment(text)].length),
);
