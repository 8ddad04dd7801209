import type { ErrorBody, Page } from "@baccarat/shared";
import { useRef, useState } from "preact/compat";
import { useFetched } from "./use-fetched.ts";

type Cursor = number | string;

export interface Pages<Item> {
  /** The page on show, which stays until another has arrived. */
  shown: { number: number; items: Item[] } | null;
  /** Another page has been asked for. */
  isTurning: boolean;
  error: ErrorBody | null;
  newer: (() => void) | null;
  older: (() => void) | null;
}

interface PagesOptions<Item> {
  /** A new value reads the page again at once. */
  version?: unknown;
  /** The first page, while it is pushed and so need not be read. */
  first?: Page<Item, Cursor> | undefined;
  /** The page on show is not read again meanwhile. */
  isPaused?: boolean | undefined;
  /** For a route that answers with more than a page. */
  asPage?: (body: unknown) => Page<Item, Cursor>;
}

/** Reads a list a page at a time. `route` has its query begun. */
export function usePages<Item>(
  route: string,
  bearer: string | undefined,
  options: PagesOptions<Item> = {},
): Pages<Item> {
  const { version, first, isPaused, asPage = (body) => body as Page<Item, Cursor> } = options;
  /** Where each page after the first begins. */
  const [cursors, setCursors] = useState<Cursor[]>([]);
  const isFirst = cursors.length === 0;
  const url = isFirst ? route : `${route}&before=${cursors.at(-1)}`;
  const pushed = isFirst && !isPaused ? first : undefined;
  const { data: read, error } = useFetched(isPaused || pushed ? null : url, { bearer, version });
  const data = pushed ?? read;
  const arrived = useRef<{ cursors: Cursor[]; page: Page<Item, Cursor> } | null>(null);
  if (data) arrived.current = { cursors, page: asPage(data) };
  if (!arrived.current) return { shown: null, isTurning: false, error, newer: null, older: null };
  const { cursors: at, page } = arrived.current;
  const { items, next } = page;
  return {
    shown: { number: at.length + 1, items },
    isTurning: !data && !isPaused,
    error,
    newer: at.length > 0 ? () => setCursors(at.slice(0, -1)) : null,
    older: next === null ? null : () => setCursors([...at, next]),
  };
}
