import type { TextValues } from "@baccarat/shared";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import { catalogues } from "./setup.ts";

interface Texts {
  [key: string]: string | Texts;
}

/** The same keys in Chinese, which has no `_one` plural. A missing key fails the type check. */
export type Chinese<English> = {
  [Key in keyof English as Key extends `${string}_one` ? never : Key]: English[Key] extends string
    ? string
    : Chinese<English[Key]>;
};

/** A group's keys follow a dot, and `x_one` and `x_other` are asked for as `x` with a `count`. */
export type KeyOf<English> = {
  [Key in keyof English & string]: English[Key] extends string
    ? Key extends `${infer Stem}_${"one" | "other"}`
      ? Stem
      : Key
    : `${Key}.${KeyOf<English[Key]>}`;
}[keyof English & string];

export type Translate<English> = (key: KeyOf<English>, values?: TextValues) => string;

/**
 * Registers a folder's texts and returns the hook that reads them. Chinese is fetched only when it is chosen.
 * A placeholder can be formatted: `{{amount, chips}}`, `{{side, bet}}`, `{{due, position}}`, `{{phase, phase}}`.
 */
export function defineTexts<English extends Texts>(
  namespace: string,
  english: English,
  chinese: () => Promise<{ default: Chinese<English> }>,
): () => Translate<English> {
  catalogues.set(namespace, { en: async () => english, "zh-Hans": async () => (await chinese()).default });
  return function useTexts() {
    const { t } = useTranslation(namespace);
    return useCallback(
      (key, values = {}) =>
        t(key, { replace: values, ...(typeof values.count === "number" && { count: values.count }) }),
      [t],
    );
  };
}
