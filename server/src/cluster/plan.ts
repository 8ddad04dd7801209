import type { Ownership } from "../store/store.ts";

/**
 * Which node should run each table: an even spread, with as few moves as that allows.
 * Every node works out the same plan from the same list of nodes, so none has to lead. What is left over goes to the
 * nodes from `firstNode` on, which differs by shard so that one node does not get the odd table of each.
 */
export function planOwners(
  tables: Iterable<string>,
  { nodes, owners }: Pick<Ownership, "nodes" | "owners">,
  firstNode = 0,
): Map<string, string> {
  const sorted = nodes.toSorted();
  const tablesByNode = new Map(
    sorted.map((_, index) => [sorted[(firstNode + index) % sorted.length] as string, [] as string[]]),
  );
  const unassigned: string[] = [];
  for (const table of [...tables].sort()) (tablesByNode.get(owners.get(table) ?? "") ?? unassigned).push(table);
  const all = [...tablesByNode.values()];
  if (all.length === 0) return new Map();
  const lightest = (): string[] => all.reduce((best, own) => (own.length < best.length ? own : best));
  const heaviest = (): string[] => all.reduce((best, own) => (own.length > best.length ? own : best));
  for (const table of unassigned) lightest().push(table);
  while (heaviest().length - lightest().length > 1) lightest().push(...heaviest().splice(-1));
  return new Map([...tablesByNode].flatMap(([node, own]) => own.map((table) => [table, node] as const)));
}
