import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { themeColours, USUAL } from "./theme.ts";

const TOKENS = readFileSync(new URL("../ui/theme/tokens.css", import.meta.url), "utf8");
const token = (name) => new RegExp(`${name}: (#\\w{6});`).exec(TOKENS)[1];

function luminance(colour) {
  const linear = (hex) => {
    const share = Number.parseInt(hex, 16) / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  };
  const [red, green, blue] = colour.slice(1).match(/../g).map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours) {
  const [dark, light] = colours.map(luminance).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

function expectReadable(theme) {
  const colours = themeColours(theme);
  const shown = (name) => colours[name] ?? token(name);
  const pairs = (texts, grounds) => texts.flatMap((text) => grounds.map((ground) => [text, ground]));
  const grounds = ["--felt", "--felt-deep", "--ink", "--surface", "--raised"].map(shown);
  const fills = [...colours["--brass"].match(/#\w{6}/g), shown("--gold"), shown("--gold-bright")];
  const texts = ["--text", "--text-soft", "--gold", "--gold-bright"].map(shown);
  const all = [...pairs(texts, grounds), ...pairs([token("--on-brass")], fills)];
  expect(all.filter((pair) => contrast(...pair) < 4.5)).toEqual([]);
  expect(luminance(shown("--felt"))).toBeLessThanOrEqual(luminance(token("--felt")));
}

it("knows the style sheet's own colours", () => {
  expect(Object.values(USUAL)).toEqual(["--felt", "--gold", "--text-soft", "--raised", "--on-brass"].map(token));
});

it.each(["#ffffff", "#ffff00", "#000000", "#777777", "#0000ff"])(
  "is readable with %s as felt, accent or both",
  (colour) => {
    for (const theme of [{ felt: colour }, { accent: colour }, { felt: colour, accent: colour }]) expectReadable(theme);
  },
);

it("is readable with any two colours", () => {
  const colour = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, "0")}`);
  fc.assert(fc.property(fc.record({ felt: colour, accent: colour }), expectReadable), { seed: 1, numRuns: 300 });
});

it("keeps colours that can be read as they are, and changes nothing unasked", () => {
  expect(themeColours({ felt: "#12306b", accent: "#ffb000" })).toMatchObject({
    "--felt": "#12306b",
    "--gold": "#ffb000",
  });
  expect(themeColours({ accent: "#ffb000" })).not.toHaveProperty("--felt");
  expect(themeColours({})).toEqual({});
});
