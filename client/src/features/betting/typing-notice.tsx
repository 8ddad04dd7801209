import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Toast } from "../../ui/toast.tsx";

const SHOWN_MS = 5_000;

/** Comes up each time that `useShortcuts` catches a sentence. */
export function TypingNotice({ bursts }: { bursts: number }): ReactElement | null {
  return bursts > 0 ? (
    <Toast key={bursts} forMs={SHOWN_MS}>
      {t("table:typing")}
    </Toast>
  ) : null;
}
