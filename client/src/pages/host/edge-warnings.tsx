import { type EdgeWarning, formatPercent } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";

export function EdgeWarnings({ warnings }: { warnings: EdgeWarning[] }): ReactElement | null {
  const sentences = warnings.map(({ bet, bettorEdge }) =>
    t(bettorEdge > 0 ? "host:edgeWarning" : "host:houseEdgeWarning", {
      bet,
      edge: formatPercent(Math.abs(bettorEdge)),
    }),
  );
  return sentences.length > 0 ? <Notice tone="warn">{sentences.join(" ")}</Notice> : null;
}
