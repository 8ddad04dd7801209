import type { RoomSettings } from "@baccarat/shared";

// A table is light marks on dark cloth. So a theme keeps its hues, and is made only as dark or light as reading needs.

/** As in tokens.css. `felt` is the lightest of the games'. */
export const USUAL = {
  felt: "#0f6146",
  accent: "#e6c57a",
  softText: "#b9bfb2",
  raised: "#1c2825",
  onBrass: "#241a04",
};
const [BLACK, WHITE] = ["#000000", "#ffffff"];
/** WCAG's ratio for small text. */
const READABLE = 4.5;

const channelsOf = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function luminanceOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Below 1 where `light` is the darker. */
const contrast = (light: string, dark: string): number => (luminanceOf(light) + 0.05) / (luminanceOf(dark) + 0.05);

function mix(colour: string, other: string, share: number): string {
  const others = channelsOf(other);
  const mixed = channelsOf(colour).map((own, index) => Math.round(own + share * ((others[index] as number) - own)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** The nearest to `colour`, on the way to `end`, that passes. */
function moved(colour: string, end: string, passes: (tried: string) => boolean): string {
  return Array.from({ length: 50 }, (_, step) => mix(colour, end, step / 50)).find(passes) ?? end;
}

function readableOn(colour: string, ...grounds: string[]): string {
  return moved(colour, WHITE, (tried) => grounds.every((ground) => contrast(tried, ground) >= READABLE));
}

/** The custom properties of tokens.css that a room's theme replaces. */
export function themeColours(theme: RoomSettings["theme"]): Record<string, string> {
  if (!theme.felt && !theme.accent) return {};
  // No lighter than the felt for which the hands' tints, and the colours of a win and a loss, were chosen.
  const felt = moved(theme.felt ?? USUAL.felt, BLACK, (tried) => contrast(tried, USUAL.felt) <= 1);
  const accent = theme.accent ?? USUAL.accent;
  const gold = readableOn(accent, felt, USUAL.raised);
  const brass = readableOn(accent, USUAL.onBrass);
  return {
    ...(theme.felt && { "--felt": felt, "--felt-deep": mix(felt, BLACK, 0.5) }),
    "--text-soft": readableOn(USUAL.softText, felt),
    "--gold": gold,
    "--gold-bright": mix(gold, WHITE, 0.35),
    "--line": `${gold}30`,
    "--line-strong": mix(gold, BLACK, 0.3),
    "--brass": `linear-gradient(${mix(brass, WHITE, 0.25)}, ${brass})`,
  };
}
