import type { ReactElement } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../ui/button.tsx";
import { chooseLanguage, type Language } from "./setup.ts";

/** For dates and times. */
export function useLanguage(): Language {
  return useTranslation().i18n.language as Language;
}

/** Names the other language in that language, for a reader who is lost in this one. */
export function LanguageSwitch(): ReactElement {
  const other = useLanguage() === "en" ? "zh-Hans" : "en";
  return (
    <Button small lang={other} onClick={() => chooseLanguage(other)}>
      {other === "en" ? "English" : "中文"}
    </Button>
  );
}
