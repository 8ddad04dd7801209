import { useEffect } from "preact/compat";
import { useHidden } from "../../browser/use-hidden.ts";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { preferences } from "../table/preferences.ts";

export const canSpeak = "speechSynthesis" in window;

function hush(): void {
  if (canSpeak) speechSynthesis.cancel();
}

// An iPhone speaks later only if it first did inside a touch.
addEventListener(
  "click",
  () =>
    canSpeak &&
    preferences.voice.get() &&
    !speechSynthesis.speaking &&
    speechSynthesis.speak(new SpeechSynthesisUtterance()),
  { once: true, capture: true },
);

/** Says a line in the page's language. It cuts off the line before, so that calls never queue up behind the game. */
export function useSpeech(isQuiet = false): (text: string) => void {
  const [hasSound, hasVoice, isHidden] = [useStore(preferences.sound), useStore(preferences.voice), useHidden()];
  const isOn = canSpeak && hasSound && hasVoice && !isHidden && !isQuiet;
  useEffect(() => (isOn ? hush : undefined), [isOn]);
  return (text) => {
    if (!isOn) return;
    hush();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: t("voice:language") }));
  };
}
