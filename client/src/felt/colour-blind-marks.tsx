import type { ReactElement } from "preact/compat";
import { Stored } from "../browser/stored.ts";
import { useStore } from "../browser/use-store.ts";
import { t } from "../i18n/text.ts";
import { Checkbox } from "../ui/field.tsx";

const colourBlindMarks = new Stored("colourBlindMarks", false);

/** Whether road marks carry a letter or a shape as well as their colour. */
export function useColourBlindMarks(): boolean {
  return useStore(colourBlindMarks);
}

export function ColourBlindSwitch(): ReactElement {
  const isOn = useColourBlindMarks();
  return <Checkbox label={t("common:colourBlind")} checked={isOn} onChange={() => colourBlindMarks.set(!isOn)} />;
}
