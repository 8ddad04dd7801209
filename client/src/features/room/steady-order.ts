import { awaitsDealer, type LobbyTable } from "@baccarat/shared";
import { useRef } from "preact/compat";
import { useHidden } from "../../browser/use-hidden.ts";

type Listed = Pick<LobbyTable, "id" | "crowd" | "mode" | "shoe">;

/** Tables with people come first, and empty ones that wait for a dealer last. */
const appealOf = (table: Listed): number => (table.crowd.seated > 0 ? 1 : awaitsDealer(table) ? -1 : 0);

/** Each table keeps its place in `before`. A new one takes a place that was left, or goes last. */
export function inSteadyOrder<Table extends Listed>(before: readonly string[], tables: readonly Table[]): Table[] {
  const byId = new Map(tables.map((table) => [table.id, table]));
  const known = new Set(before);
  const fresh = tables.filter(({ id }) => !known.has(id)).sort((a, b) => appealOf(b) - appealOf(a));
  const kept = before.flatMap((id) => byId.get(id) ?? fresh.shift() ?? []);
  return [...kept, ...fresh];
}

/** Tables with people first, as of when the list came into sight, so that no row moves under a finger. */
export function useSteadyOrder<Table extends Listed>(tables: readonly Table[]): Table[] {
  const order = useRef<string[]>([]);
  const ordered = inSteadyOrder(useHidden() ? [] : order.current, tables);
  order.current = ordered.map(({ id }) => id);
  return ordered;
}
