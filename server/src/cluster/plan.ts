import type { Ownership } from "../store/store.ts";

/**
 * Which node should run each table: an even spread, with as few moves as that allows.
 * Every node works out the same plan from the same list of nodes, so none has to lead.
 */
export function planOwners(
  tables: Iterable<string>,
  { nodes, owners }: Pick<Ownership, "nodes" | "owners">,
): Map<string, string> {
  const hands = new Map([...nodes].sort().map((node) => [node, [] as string[]]));
  const homeless: string[] = [];
  for (const table of [...tables].sort()) (hands.get(owners.get(table) ?? "") ?? homeless).push(table);
  const all = [...hands.values()];
  if (all.length === 0) return new Map();
  const lightest = (): string[] => all.reduce((best, hand) => (hand.length < best.length ? hand : best));
  const heaviest = (): string[] => all.reduce((best, hand) => (hand.length > best.length ? hand : best));
  for (const table of homeless) lightest().push(table);
  while (heaviest().length - lightest().length > 1) lightest().push(...heaviest().splice(-1));
  return new Map([...hands].flatMap(([node, hand]) => hand.map((table) => [table, node] as const)));
}
