import type { ReactElement } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { preferences } from "../table/preferences.ts";
import { canSpeak } from "./speech.ts";

export function VoiceSwitch(): ReactElement | null {
  const [hasSound, hasVoice] = [useStore(preferences.sound), useStore(preferences.voice)];
  const isOn = hasSound && hasVoice;
  const toggle = (): void => {
    preferences.voice.set(!isOn);
    if (!isOn) preferences.sound.set(true);
  };
  return canSpeak ? (
    <IconButton icon={isOn ? "sound" : "muted"} label={t(isOn ? "voice:off" : "voice:on")} onClick={toggle} />
  ) : null;
}
