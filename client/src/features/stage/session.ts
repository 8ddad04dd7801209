import {
  type Role,
  type ShoeRecord,
  SIDES,
  type Side,
  type Slip,
  slipTotal,
  type TableView,
  VARIANTS,
} from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { request } from "../../connection/http.ts";
import type { TableConnection, TableState } from "../../connection/table-connection.ts";
import { SlipKeeper } from "../betting/slip-editor.ts";
import { recordUrl, ShoeAuditor, type WitnessedShoe } from "../fairness/shoe-auditor.ts";
import { preferences } from "../live/preferences.ts";
import { type Presented, Presenter } from "../live/presenter.ts";
import { openTable } from "../live/use-table.ts";

/** One visit to a table. Screens draw from `presenter`, and use `connection` only to act. */
export interface Session {
  token: string | undefined;
  connection: TableConnection;
  presenter: Presenter;
  slip: SlipKeeper;
  auditor: ShoeAuditor;
}

export interface TableProps {
  session: Session;
  shown: Presented & { view: TableView };
}

/** A player squeezes the hand that they backed, or both if their stakes take no side. */
function squeezedSides({ view, you }: TableState): readonly Side[] {
  const isAllowed = view && VARIANTS[view.variant].squeeze && preferences.squeeze.get();
  if (!isAllowed || !you || slipTotal(you.bets) === 0) return [];
  const backed = SIDES.filter((side) => you.bets[side]);
  return backed.length > 0 ? backed : SIDES;
}

/** Null until the table first answers. When the arguments change, the old session stays up until the new one has. */
export function useSession(table: string, role: Role, token?: string): Session | null {
  const [session, setSession] = useState<Session | null>(null);
  useEffect(() => {
    const [connection, close] = openTable({ table, role, token });
    const notebook = new Stored<WitnessedShoe[]>(`shoes.${table}`, []);
    const opened: Session = {
      token,
      connection,
      presenter: new Presenter(connection.state, squeezedSides),
      slip: new SlipKeeper(connection, new Stored<Slip>(`lastSlip.${table}`, {}, "tab")),
      auditor: new ShoeAuditor(connection, notebook, (shoe) => request<ShoeRecord>(recordUrl(table, shoe))),
    };
    const unsubscribe = connection.subscribe((state, events) => {
      opened.presenter.receive(state, events);
      opened.slip.sync();
      opened.auditor.sync();
      setSession(opened);
    });
    return () => {
      unsubscribe();
      opened.presenter.stop();
      close();
    };
  }, [table, role, token]);
  return session;
}
