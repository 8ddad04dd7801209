import { useLanguage } from "./text.ts";

const STYLES = {
  weekday: { weekday: "long" },
  date: { dateStyle: "long" },
  minute: { dateStyle: "medium", timeStyle: "short" },
  second: { dateStyle: "medium", timeStyle: "medium" },
} as const;

/** Words a Unix time in the reader's language and time zone, as finely as `style` says. */
export function useDateText(): (at: number, style?: keyof typeof STYLES) => string {
  const language = useLanguage();
  return (at, style = "minute") => new Date(at).toLocaleString(language, STYLES[style]);
}
