import type { Correction } from "@baccarat/shared";
import { useText } from "../i18n/text.ts";
import { useWording } from "./wording.ts";

/** A dealer's correction as a sentence, followed by the dealer's own reason if one was given. */
export function useCorrectionText(): (correction: Correction) => string {
  const t = useText("common");
  const wording = useWording();
  return ({ position, card, was, reason }) =>
    `${t("corrected", { position, card: wording.card(card), was: wording.card(was) })} ${reason ?? ""}`.trim();
}
