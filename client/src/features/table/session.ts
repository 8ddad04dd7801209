import { checkTurn, isCardPhase, type TableView, takesBets } from "@baccarat/shared";
import type { TableConnection, TableState } from "../../connection/table-connection.ts";
import type { Presented, Presenter } from "./presenter.ts";

/** One visit to a table. Screens draw from `presenter`, and use `connection` only to act. */
export interface TableSession {
  token: string | undefined;
  /** What it watches by: its key, or else the token. */
  bearer: string | undefined;
  connection: TableConnection;
  presenter: Presenter;
}

/** `Parts` is what a feature keeps for the visit. */
export interface TableProps<Parts = unknown> {
  session: TableSession & Parts;
  shown: Presented & { view: TableView };
}

/** Whether a result is on its way to the screen, which standings and ranks would give away. */
export function isResultComing({ view, isBehind }: Presented): boolean {
  return isBehind || (!!view && !view.closed && isCardPhase(view));
}

/** In a tournament that takes a place in the table's heat, and perhaps the turn. */
export function mayBet({ view, role, guest = "", isBehind }: Presented): boolean {
  return !!view && role === "player" && takesBets(view) && !checkTurn(view, guest) && !isBehind;
}

export function isOwnTurn(shown: Presented): boolean {
  return !!shown.view?.turn && mayBet(shown);
}

/** Only one who has had a seat has a `you`. After a tournament it was a heat that took the seat, which is no news. */
export function hasLostSeat({ view, you, role }: Presented): boolean {
  return role !== "player" && you !== null && !view?.contest?.heats;
}

/** A table that closed while it was joined says so in its view. One that had closed already refuses the join. */
export function hasClosed({ view, error }: Pick<TableState, "view" | "error">): boolean {
  return !!view?.closed || error?.code === "table-closed";
}
