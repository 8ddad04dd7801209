import type { Correction } from "@baccarat/shared";
import { useCommonText } from "../i18n/common.ts";
import { useWording } from "../i18n/game.ts";

/** A dealer's correction as a sentence, followed by the dealer's own reason if one was given. */
export function useCorrectionText(): (correction: Correction) => string {
  const t = useCommonText();
  const wording = useWording();
  return ({ position, card, was, reason }) =>
    `${t("corrected", { position, card: wording.card(card), was: wording.card(was) })} ${reason ?? ""}`.trim();
}
