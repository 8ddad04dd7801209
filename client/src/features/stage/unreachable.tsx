import { roomOf } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import type { TableState } from "../../connection/table-connection.ts";
import { useText } from "../../i18n/text.ts";
import { DeadEnd, LobbyLink } from "../../ui/dead-ends.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { useErrorText } from "../network/errors.ts";
import { lobbyOf } from "../room/use-room.ts";

interface UnreachableProps {
  table: string;
  state: TableState;
  trouble: string | null;
  children?: ReactNode;
}

/** The page for a table that cannot be shown: closed, unknown, or not reached yet. `children` go on a closed one. */
export function Unreachable({ table, state, trouble, children }: UnreachableProps): ReactElement {
  const t = useText("table");
  const errorText = useErrorText();
  const { status, error, view } = state;
  const wayOut = <LobbyLink href={lobbyOf(roomOf(table))} />;
  if (view?.closed || error?.code === "table-closed") {
    return (
      <DeadEnd title={t("closed")} text={t("closedText")}>
        {children}
        {wayOut}
      </DeadEnd>
    );
  }
  if (status !== "refused" || !error) return <Loading text={trouble ?? t("connecting")} />;
  const isWrongLink = error.code === "no-such-table" || error.code === "invalid";
  return isWrongLink ? (
    <DeadEnd title={t("noTable")} text={t("noTableText")} />
  ) : (
    <DeadEnd title={t(error.code === "guest-removed" ? "removed" : "refused")} text={errorText(error)}>
      {wayOut}
    </DeadEnd>
  );
}
