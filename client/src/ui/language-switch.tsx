import { type ReactElement, useState } from "preact/compat";
import { $language, chooseLanguage, LANGUAGES } from "../i18n/languages.ts";
import { t } from "../i18n/text.ts";
import { Button } from "./button.tsx";

/** Names each other language in its own words, for a reader who is lost in this one. */
export function LanguageSwitch(): ReactElement {
  const language = $language.get();
  const [attempt, setAttempt] = useState<{ name: string; hasFailed: boolean } | null>(null);
  const choose = (tag: string, name: string): void => {
    setAttempt({ name, hasFailed: false });
    chooseLanguage(tag).then(
      () => setAttempt(null),
      () => setAttempt({ name, hasFailed: true }),
    );
  };
  // Keyed by place, so that with two languages the focus stays on the button.
  const buttons = LANGUAGES.filter(({ tag }) => tag !== language).map(({ tag, name }, place) => (
    <Button
      key={place}
      small
      lang={tag}
      busy={attempt?.name === name && !attempt.hasFailed}
      onClick={() => choose(tag, name)}
    >
      {name}
    </Button>
  ));
  return (
    <div className="row language-switch">
      {attempt?.hasFailed && (
        <small className="loss" role="alert">
          {t("common:languageFailed", attempt)}
        </small>
      )}
      {buttons}
    </div>
  );
}
