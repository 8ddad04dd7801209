import type { ErrorBody, Page } from "@baccarat/shared";
import { useRef, useState } from "preact/compat";
import { useFetched } from "./use-fetched.ts";

/** New lines are not pushed, so the first page is read again while it is open. */
const NEWEST_EVERY_MS = 3_000;

export interface Pages<Item> {
  /** The page on show, which stays until another has arrived. */
  shown: { number: number; items: Item[] } | null;
  /** Another page has been asked for. */
  isTurning: boolean;
  error: ErrorBody | null;
  newer: (() => void) | null;
  older: (() => void) | null;
}

/** Reads a log a page at a time, newest first. `route` has its query begun. */
export function usePages<Item>(route: string, bearer: string, version?: unknown): Pages<Item> {
  /** Where each page after the first begins. */
  const [cursors, setCursors] = useState<number[]>([]);
  const isFirst = cursors.length === 0;
  const url = isFirst ? route : `${route}&before=${cursors.at(-1)}`;
  const { data, error } = useFetched<Page<Item>>(url, { bearer, version, everyMs: isFirst ? NEWEST_EVERY_MS : 0 });
  const arrived = useRef<{ cursors: number[]; page: Page<Item> } | null>(null);
  if (data) arrived.current = { cursors, page: data };
  if (!arrived.current) return { shown: null, isTurning: false, error, newer: null, older: null };
  const { cursors: at, page } = arrived.current;
  const { items, next } = page;
  return {
    shown: { number: at.length + 1, items },
    isTurning: !data,
    error,
    newer: at.length > 0 ? () => setCursors(at.slice(0, -1)) : null,
    older: next === null ? null : () => setCursors([...at, next]),
  };
}
