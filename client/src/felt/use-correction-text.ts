import type { Correction } from "@baccarat/shared";
import { useText } from "../i18n/text.ts";
import { useWording } from "./wording.ts";

/** A dealer's correction as a sentence, then their own reason if they gave one, and any cards that it took off. */
export function useCorrectionText(): (correction: Correction) => string {
  const t = useText("common");
  const game = useText("game");
  const comma = useText("stakes")("comma");
  const wording = useWording();
  return ({ position, card, was, reason, dropped }) => {
    const positions = dropped.map((each) => game(`position.${each}`)).join(comma);
    const corrected = t("corrected", { position, card: wording.card(card), was: wording.card(was) });
    return [corrected, reason, positions && t("dropped", { positions })].filter(Boolean).join(" ");
  };
}
