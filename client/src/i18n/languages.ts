import i18next, { type ResourceLanguage } from "i18next";
import { atom } from "nanostores";
import { fetchFile } from "../browser/fetch-file.ts";
import { Stored } from "../browser/stored.ts";
import { bestLanguage } from "./best-language.ts";

export const ENGLISH = "en";
const RETRY_MS = 2_000;

const descriptions = import.meta.glob<{ name: string }>("../../languages/*/language.json", {
  eager: true,
  import: "default",
});
// Fetched rather than imported, because a browser never tries a failed import again.
const files = import.meta.glob<string>("../../languages/*/{play,staff,tournament}.json", {
  eager: true,
  query: "?url&no-inline",
  import: "default",
});

const tagIn = (path: string): string => path.split("/").at(-2) as string;

/** Each folder of `languages`, with its name in its own words. */
export const LANGUAGES = Object.entries(descriptions).map(([path, { name }]) => ({ tag: tagIn(path), name }));

/** The language on screen. */
export const $language = atom(ENGLISH);
const chosen = new Stored<string | null>("language", null);

void i18next.init({
  lng: ENGLISH,
  fallbackLng: ENGLISH,
  load: "currentOnly",
  resources: {},
  initAsync: false,
  // Preact escapes what it renders.
  interpolation: { escapeValue: false },
});

/** Adds English texts that are kept elsewhere. The language files have the last word. */
export function addEnglish(section: string, texts: object): void {
  i18next.addResourceBundle(ENGLISH, section, texts, true, false);
}

/** Gives a meaning to `{{value, name}}` in texts. */
export function addFormat(name: string, format: (value: string) => string): void {
  i18next.services.formatter?.add(name, (value) => format(String(value)));
}

let wanted = ENGLISH;

/** Most guests need no other, so each comes with the first screen that does. */
const parts = new Set(["play"]);
const fetched = new Set<string>();

async function addTexts(tag: string): Promise<void> {
  const missing = Object.entries(files).filter(
    ([path]) => tagIn(path) === tag && [...parts].some((part) => path.endsWith(`/${part}.json`)) && !fetched.has(path),
  );
  for (const file of await Promise.all(missing.map(([, url]) => fetchFile(url)))) {
    const sections: ResourceLanguage = JSON.parse(file);
    for (const [section, texts] of Object.entries(sections)) i18next.addResourceBundle(tag, section, texts, true, true);
  }
  for (const [path] of missing) fetched.add(path);
}

/** Rejects if they cannot be fetched. */
export async function addTextParts(...names: ("staff" | "tournament")[]): Promise<void> {
  for (const name of names) parts.add(name);
  await Promise.all([...new Set([i18next.language, wanted])].map(addTexts));
}

async function show(tag: string): Promise<void> {
  wanted = tag;
  await addTexts(tag);
  if (wanted !== tag) return;
  document.documentElement.lang = tag;
  await i18next.changeLanguage(tag);
  $language.set(tag);
}

/** Shows `first` or the reader's language, or English if its files cannot be fetched. With neither, it goes on trying. */
export async function showPreferredLanguage(first = ""): Promise<void> {
  const preferred = [first, chosen.get() ?? [], navigator.languages].flat();
  const tags = LANGUAGES.map(({ tag }) => tag);
  try {
    await show(bestLanguage(preferred, tags) ?? ENGLISH).catch(() => show(ENGLISH));
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS)).then(() => showPreferredLanguage(first));
  }
}

/** Rejects, and changes nothing, if the language cannot be fetched. */
export async function chooseLanguage(tag: string): Promise<void> {
  await show(tag);
  chosen.set(tag);
}
