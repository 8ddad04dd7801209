import type { AnswerOf, ErrorBody, JsonRouteName, Page } from "@baccarat/shared";
import { useRef, useState } from "preact/compat";
import type { Input } from "../../connection/api.ts";
import { useFetched } from "./use-fetched.ts";

type Cursor = number | string;
/** A contest's result has its page of standings among other things. */
type Paged<Item> = Page<Item, Cursor> | { standings: Item[]; next: Cursor | null };
type PagedRouteName = { [Name in JsonRouteName]: AnswerOf<Name> extends Paged<unknown> ? Name : never }[JsonRouteName];
type ItemOf<Name extends PagedRouteName> = AnswerOf<Name> extends Paged<infer Item> ? Item : never;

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
}

/** Reads a list a page at a time. */
export function usePages<Name extends PagedRouteName>(
  name: Name,
  input: Input<Name> & { query: { limit: number } },
  { version, first, isPaused }: PagesOptions<ItemOf<Name>> = {},
): Pages<ItemOf<Name>> {
  /** Where each page after the first begins. */
  const [cursors, setCursors] = useState<Cursor[]>([]);
  const before = cursors.at(-1);
  const pushed = before === undefined && !isPaused ? first : undefined;
  const asked = isPaused || pushed ? null : { ...input, query: { ...input.query, before } };
  const { data: read, error } = useFetched(name, asked, { version });
  const data = pushed ?? (read as Paged<ItemOf<Name>> | null);
  const arrived = useRef<{ cursors: Cursor[]; page: Paged<ItemOf<Name>> } | null>(null);
  if (data) arrived.current = { cursors, page: data };
  if (!arrived.current) return { shown: null, isTurning: false, error, newer: null, older: null };
  const { cursors: at, page } = arrived.current;
  const { next } = page;
  return {
    shown: { number: at.length + 1, items: "items" in page ? page.items : page.standings },
    isTurning: !data && !isPaused,
    error,
    newer: at.length > 0 ? () => setCursors(at.slice(0, -1)) : null,
    older: next === null ? null : () => setCursors([...at, next]),
  };
}
