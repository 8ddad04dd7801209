import type { ReactElement, ReactNode } from "react";
import { DeadEnd, LobbyLink } from "../app/dead-ends.tsx";
import type { TableState } from "../connection/table-connection.ts";
import { useCommonText } from "../i18n/common.ts";
import { useWording } from "../i18n/game.ts";
import { Loading } from "../ui/empty-state.tsx";
import { useTableText } from "./texts.ts";

/** The page for a table that cannot be shown: closed, unknown, or not reached yet. `children` go on a closed one. */
export function Unreachable({ state, children }: { state: TableState; children?: ReactNode }): ReactElement {
  const t = useTableText();
  const common = useCommonText();
  const wording = useWording();
  const { status, error, view } = state;
  if (view?.closed || error?.code === "table-closed") {
    return (
      <DeadEnd title={t("closed")} text={t("closedText")}>
        {children}
        <LobbyLink />
      </DeadEnd>
    );
  }
  if (status !== "refused" || !error)
    return <Loading text={common(status === "unavailable" ? "unavailable" : "offline")} />;
  const isWrongLink = error.code === "no-such-table" || error.code === "invalid";
  return isWrongLink ? (
    <DeadEnd title={t("noTable")} text={t("noTableText")} />
  ) : (
    <DeadEnd title={t("refused")} text={wording.error(error)} />
  );
}
