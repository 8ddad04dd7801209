import i18next from "i18next";
import { useMemo } from "preact/compat";
import type play from "../../languages/en/play.json";
import type staff from "../../languages/en/staff.json";
import { useStore } from "../browser/use-store.ts";
import { $language } from "./languages.ts";

/** English that is not in the language files. Whoever calls `addEnglish` declares it here. */
// biome-ignore lint/suspicious/noEmptyInterface: other modules add to it
export interface AddedTexts {}

export type Texts = typeof play & typeof staff & AddedTexts;

/** A key is asked for without its plural or context, which follows an underscore. */
type Stem<Key> = Key extends `${infer Base}_${string}` ? Base : Key;

type TextKey<Group> = {
  [Key in keyof Group & string]: Group[Key] extends string ? Stem<Key> : `${Key}.${TextKey<Group[Key]>}`;
}[keyof Group & string];

export type Translate<Section extends keyof Texts> = (key: TextKey<Texts[Section]>, values?: object) => string;

/** A table asks for the same hundred texts at every chip, which is too slow to work out again on a cheap phone. */
const said = new Map<string, string>();
const MOST_REMEMBERED = 2_000;

/** The reader's language, as a tag for dates and times. */
export function useLanguage(): string {
  return useStore($language);
}

/** A whole group of texts, by key, in the reader's language. */
export function useTextGroup(section: keyof Texts, group: string): Record<string, string> {
  return i18next.getResource(useLanguage(), section, group);
}

/** One section of the language files, in the reader's language. */
export function useText<Section extends keyof Texts>(section: Section): Translate<Section> {
  const language = useLanguage();
  return useMemo(() => {
    const translate = i18next.getFixedT(language, section);
    return (key, values = {}) => {
      const id = `${language} ${section} ${key} ${JSON.stringify(values)}`;
      const { count, context } = values as { count?: number; context?: string };
      // As `replace`, so that no value can be taken for one of i18next's options.
      const text =
        said.get(id) ??
        translate(key as string, {
          replace: values,
          ...(count !== undefined && { count }),
          ...(context && { context }),
        });
      if (said.size >= MOST_REMEMBERED) said.clear();
      said.set(id, text);
      return text;
    };
  }, [language, section]);
}
