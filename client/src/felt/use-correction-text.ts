import type { Correction } from "@baccarat/shared";
import { t } from "../i18n/text.ts";
import { wording } from "./wording.ts";

/** A dealer's correction as a sentence, then their own reason if they gave one, and any cards that it took off. */
export function useCorrectionText(): (correction: Correction) => string {
  const comma = t("stakes:comma");
  return ({ position, card, was, reason, dropped }) => {
    const positions = dropped.map((each) => t(`game:position.${each}`)).join(comma);
    const corrected = t("common:corrected", { position, card: wording.card(card), was: wording.card(was) });
    return [corrected, reason, positions && t("common:dropped", { positions })].filter(Boolean).join(" ");
  };
}
