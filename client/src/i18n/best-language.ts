/** The offered language for the first preference that has one: in the same script, or failing that in any. */
export function bestLanguage(preferred: readonly string[], offered: readonly string[]): string | undefined {
  const locales = offered.map((tag) => ({ tag, locale: new Intl.Locale(tag).maximize() }));
  for (const preference of preferred) {
    // A browser on a system with no locale reports tags such as "C" and "en-US@posix".
    const [tag] = /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?/.exec(preference) ?? [];
    if (!tag) continue;
    const { language, script } = new Intl.Locale(tag).maximize();
    const alike = locales.filter(({ locale }) => locale.language === language);
    const best = alike.find(({ locale }) => locale.script === script) ?? alike[0];
    if (best) return best.tag;
  }
  return undefined;
}
