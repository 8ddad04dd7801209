/** The reader's preferences as tags. A browser on a system with no locale reports "C" or "en-US@posix". */
function localesIn(preferred: readonly string[]): string[] {
  return preferred.flatMap((each) => /^[a-z]{2,3}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2}|-\d{3})?/.exec(each) ?? []);
}

/** The offered language for the first preference that has one: in the same script, or failing that in any. */
export function bestLanguage(preferred: readonly string[], offered: readonly string[]): string | undefined {
  const locales = offered.map((tag) => ({ tag, locale: new Intl.Locale(tag).maximize() }));
  for (const tag of localesIn(preferred)) {
    const { language, script } = new Intl.Locale(tag).maximize();
    const alike = locales.filter(({ locale }) => locale.language === language);
    const best = alike.find(({ locale }) => locale.script === script) ?? alike[0];
    if (best) return best.tag;
  }
  return undefined;
}

/** Whose way of writing numbers and dates the reader knows, whichever language the page is in. */
export function readersLocale(): string {
  return localesIn(navigator.languages)[0] ?? "en-US";
}
