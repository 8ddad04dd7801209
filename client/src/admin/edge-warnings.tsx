import { type EdgeWarning, formatPercent } from "@baccarat/shared";
import type { ReactElement } from "react";
import { Notice } from "../ui/notice.tsx";
import { useAdminText } from "./texts.ts";

export function EdgeWarnings({ warnings }: { warnings: EdgeWarning[] }): ReactElement | null {
  const t = useAdminText();
  const sentences = warnings.map(({ bet, bettorEdge }) => t("edgeWarning", { bet, edge: formatPercent(bettorEdge) }));
  return sentences.length > 0 ? <Notice tone="warn">{sentences.join(" ")}</Notice> : null;
}
