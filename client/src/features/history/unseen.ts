import type { TableView } from "@baccarat/shared";

/** For each table on screen, the first round whose result is not shown yet, and which no list may give away. */
export type Unseen = Record<string, number>;

export function isSeen(line: { kind: string; table?: string; round?: number }, unseen: Unseen = {}): boolean {
  return (line.round ?? 0) < (unseen[line.table ?? ""] ?? Number.POSITIVE_INFINITY);
}

export function unseenAt(views: readonly TableView[]): Unseen {
  return Object.fromEntries(views.map(({ id, result, round }) => [id, result ? round + 1 : round]));
}
