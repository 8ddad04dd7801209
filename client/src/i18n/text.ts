import i18next from "i18next";
import type play from "../../languages/en/play.json";
import type staff from "../../languages/en/staff.json";
import type tournament from "../../languages/en/tournament.json";
import { $language } from "./languages.ts";

/** English that is not in the language files. Whoever calls `addEnglish` declares it here. */
// biome-ignore lint/suspicious/noEmptyInterface: other modules add to it
export interface AddedTexts {}

export type Texts = typeof play & typeof staff & typeof tournament & AddedTexts;

/** A key is asked for without its plural or context, which follows an underscore. */
type Stem<Key> = Key extends `${infer Base}_${string}` ? Base : Key;

type TextKey<Group> = {
  [Key in keyof Group & string]: Group[Key] extends string ? Stem<Key> : `${Key}.${TextKey<Group[Key]>}`;
}[keyof Group & string];

export type Key = { [Section in keyof Texts]: `${Section}:${TextKey<Texts[Section]>}` }[keyof Texts];

/** A table asks for the same hundred texts at every chip, which is too slow to work out again on a cheap phone. */
const said = new Map<string, string>();
const MOST_REMEMBERED = 2_000;

/** A whole group of texts, by key. */
export function textGroup(section: keyof Texts, group: string): Record<string, string> {
  return i18next.getResource($language.get(), section, group);
}

/** A text in the reader's language. The whole app renders again when that changes, so keep no text in state. */
export function t(key: Key, values: object = {}): string {
  const id = `${$language.get()} ${key} ${JSON.stringify(values)}`;
  const { count, context } = values as { count?: number; context?: string };
  // As `replace`, so that no value can be taken for one of i18next's options.
  const options = { replace: values, ...(count !== undefined && { count }), ...(context && { context }) };
  const text = said.get(id) ?? i18next.t(key, { ...options, lng: $language.get() });
  if (said.size >= MOST_REMEMBERED) said.clear();
  said.set(id, text);
  return text;
}
