import type english from "../../languages/en/embed.json";
import { bestLanguage } from "../i18n/best-language.ts";

type Texts = (typeof english)["embed"];
export type TextName = keyof Texts;

// The element must say why the server cannot be reached, so it carries its few texts in every language.
const files = import.meta.glob<Texts>("../../languages/*/embed.json", { eager: true, import: "embed" });
const TEXTS = Object.fromEntries(Object.entries(files).map(([path, texts]) => [path.split("/").slice(-2)[0], texts]));

export function textIn(lang: string, name: TextName): string {
  const tag = bestLanguage([lang, ...navigator.languages], Object.keys(TEXTS)) ?? "en";
  return (TEXTS[tag] as Texts)[name].replace("{{origin}}", location.origin);
}

/** The `lang` of an element or the nearest that holds it, across shadow roots. Empty if there is none, or a faulty one. */
export function languageOf(element: Element): string {
  const lang = element.closest("[lang]")?.getAttribute("lang");
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  if (lang === undefined) return host instanceof Element ? languageOf(host) : "";
  try {
    return Intl.getCanonicalLocales(lang?.replace(/_/g, "-"))[0] ?? "";
  } catch {
    return "";
  }
}
