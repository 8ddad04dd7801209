import { readersLocale } from "./best-language.ts";
import { $language } from "./languages.ts";

const STYLES = {
  weekday: { weekday: "long" },
  date: { dateStyle: "long" },
  minute: { dateStyle: "medium", timeStyle: "short" },
  second: { dateStyle: "medium", timeStyle: "medium" },
} as const;

const HOUR_MS = 3_600_000;

type DateText = (at: number, style?: keyof typeof STYLES) => string;

/** The words are the language's, and the order and the clock are those of the reader's locale. */
export function dateTextFor(language: string, reader: string): DateText {
  const resolved = (tag: string): Intl.ResolvedDateTimeFormatOptions =>
    new Intl.DateTimeFormat(tag, { hour: "numeric" }).resolvedOptions();
  const { hourCycle } = resolved(reader);
  const { region } = new Intl.Locale(reader).maximize();
  const regional = region ? `${language}-${region}` : language;
  // A region with no English of its own would get the month first, as in the United States.
  const locale = region !== "US" && resolved(regional).locale === "en" ? "en-GB" : regional;
  return (at, style = "minute") => {
    const text = (time: number, extra?: Intl.DateTimeFormatOptions): string =>
      new Date(time).toLocaleString(locale, { ...STYLES[style], hourCycle, ...extra });
    // When the clocks go back an hour comes twice, and only the zone's name tells which is meant.
    const isRepeated = [-HOUR_MS, HOUR_MS].some((ms) => new Date(at + ms).getHours() === new Date(at).getHours());
    return text(at, isRepeated && "timeStyle" in STYLES[style] ? { timeStyle: "long" } : {});
  };
}

let latest: { language: string; text: DateText } | undefined;

/** Words a Unix time in the reader's language, region and time zone, as finely as `style` says. */
export const dateText: DateText = (at, style) => {
  const language = $language.get();
  if (latest?.language !== language) latest = { language, text: dateTextFor(language, readersLocale()) };
  return latest.text(at, style);
};
