import { formatChips } from "@baccarat/shared";
import i18next, { type BackendModule, type ResourceKey } from "i18next";
import { initReactI18next } from "react-i18next";
import { Stored } from "../ui/stored.ts";

export type Language = "en" | "zh-Hans";

type Catalogues = Record<Language, () => Promise<ResourceKey>>;

/** Each folder's texts, by namespace. `defineTexts` fills it as screens load. */
export const catalogues = new Map<string, Catalogues>();

const chosen = new Stored<Language>("language", navigator.language.startsWith("zh") ? "zh-Hans" : "en");

const backend: BackendModule = {
  type: "backend",
  init: () => {},
  read: (language, namespace, done) => {
    catalogues
      .get(namespace)
      ?.[language as Language]()
      .then(
        (texts) => done(null, texts),
        (error: Error) => done(error, null),
      );
  },
};

/** Translates the English that the server puts in an error's details, such as "name: must not be blank". */
function translatePhrases(text: string): string {
  const translate = (phrase: string): string => {
    const number = /\d[\d,]*/.exec(phrase)?.[0];
    const key = `phrase.${number ? phrase.replace(number, "N") : phrase}`;
    return i18next.exists(key) ? i18next.t(key, { replace: { number } }) : phrase;
  };
  return text.split(": ").map(translate).join("");
}

export async function startI18n(): Promise<void> {
  i18next.on("languageChanged", (language) => {
    document.documentElement.lang = language;
  });
  await i18next
    .use(backend)
    .use(initReactI18next)
    .init({
      lng: chosen.get(),
      fallbackLng: "en",
      load: "currentOnly",
      ns: [...catalogues.keys()],
      defaultNS: "game",
      // React escapes what it renders.
      interpolation: { escapeValue: false },
    });
  const { formatter } = i18next.services;
  formatter?.add("chips", (amount) => formatChips(Number(amount)));
  formatter?.add("phrases", (text) => translatePhrases(String(text)));
  for (const group of ["bet", "position", "phase"]) formatter?.add(group, (name) => i18next.t(`${group}.${name}`));
}

export function chooseLanguage(language: Language): void {
  chosen.set(language);
  void i18next.changeLanguage(language);
}
