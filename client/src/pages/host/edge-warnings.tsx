import { type EdgeWarning, formatPercent } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";

export function EdgeWarnings({ warnings }: { warnings: EdgeWarning[] }): ReactElement | null {
  const t = useText("host");
  const sentences = warnings.map(({ bet, bettorEdge }) =>
    t(bettorEdge > 0 ? "edgeWarning" : "houseEdgeWarning", { bet, edge: formatPercent(Math.abs(bettorEdge)) }),
  );
  return sentences.length > 0 ? <Notice tone="warn">{sentences.join(" ")}</Notice> : null;
}
