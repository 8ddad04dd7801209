import { roomOf } from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";
import { ownServer } from "../../browser/base-path.ts";
import { TableConnection, type TableOptions, type TableState } from "../../connection/table-connection.ts";
import { linkFor } from "../requests/links.ts";
import { useLinkTrouble } from "./use-link-trouble.ts";

interface LiveTable extends TableState {
  connection: TableConnection;
}

/** Opens a connection to this page's server, and has it catch up whenever the device wakes. Returns its closer. */
export function openTable(options: Omit<TableOptions, "url">): [TableConnection, close: () => void] {
  const connection = new TableConnection(
    { url: ownServer(), ...options },
    linkFor(roomOf(options.table), options.token),
  );
  const listening = new AbortController();
  const { signal } = listening;
  document.addEventListener("visibilitychange", () => document.hidden || connection.catchUp(), { signal });
  // On losing the network too: the join goes unanswered, which is how a dead link is noticed.
  for (const type of ["online", "offline"]) addEventListener(type, () => connection.catchUp(), { signal });
  const close = (): void => {
    listening.abort();
    connection.close();
  };
  return [connection, close];
}

/** The table as the server has it, with no wait for cards to turn. Null for the first render. */
export function useTable({
  table,
  role,
  token,
  key,
}: Omit<TableOptions, "url">): (LiveTable & { trouble: string | null }) | null {
  const [live, setLive] = useState<LiveTable | null>(null);
  useEffect(() => {
    const [connection, close] = openTable({ table, role, token, key });
    const show = (): void => setLive({ ...connection.state, connection });
    const stop = connection.subscribe(show);
    show();
    return () => {
      stop();
      close();
    };
  }, [table, role, token, key]);
  const trouble = useLinkTrouble(live?.connection.link, live?.status);
  return live && { ...live, trouble };
}
