import { roomOf } from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";
import { Link } from "../../connection/link.ts";
import { TableConnection, type TableOptions, type TableState } from "../../connection/table-connection.ts";

export interface LiveTable extends TableState {
  connection: TableConnection;
}

/** The page's sockets, by room and token. */
const links = new Map<string, Link>();

/** The one socket that carries all of this person's tables in a room. */
function linkFor({ table, token }: Pick<TableOptions, "table" | "token">): Link {
  const name = `${roomOf(table)} ${token}`;
  const known = links.get(name);
  const link = known && !known.hasEnded ? known : new Link({ url: location.origin, token, pings: true });
  links.set(name, link);
  return link;
}

/** Opens a connection to this page's server, and has it catch up whenever the device wakes. Returns its closer. */
export function openTable(options: Omit<TableOptions, "url">): [TableConnection, close: () => void] {
  const connection = new TableConnection({ url: location.origin, ...options }, linkFor(options));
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
export function useTable({ table, role, token, key }: Omit<TableOptions, "url">): LiveTable | null {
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
  return live;
}
