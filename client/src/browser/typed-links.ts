import { BASE, pagePath } from "./base-path.ts";

// Links as they come out of a message: with a full stop, a bracket or the rest of the sentence stuck to them.

/** Chinese puts no space after its punctuation, so whatever follows one goes too. */
const SENTENCE_END = /[。，、！？；：（）【】「」『』《》].*$/u;
const LAST_MARKS = /[^\p{L}\p{N}_/=-]+$/u;
/** A key that the server made. One that an operator chose may end in anything. */
const MADE_KEY = /^#key=[\w-]{32}$/;

function withoutEnding(part: string): string {
  try {
    const plain = decodeURI(part);
    const kept = plain.replace(SENTENCE_END, "").replace(LAST_MARKS, "");
    return kept === plain ? part : encodeURI(kept);
  } catch {
    return part;
  }
}

/** The address within this site that was meant. */
export function meantBy({ pathname, search, hash }: Pick<URL, "pathname" | "search" | "hash">): string {
  const fragment = withoutEnding(hash);
  const isChosenKey = hash.startsWith("#key=") && (pathname === "/admin" || !MADE_KEY.test(fragment));
  return withoutEnding(pathname) + withoutEnding(search) + (isChosenKey ? hash : fragment);
}

/** The link to a room, a table or a player's chips in some pasted text. */
export function linkIn(text: string): string | null {
  const [found] = /\/(?:(?:r|tables)\/|claim#)\w[^\s<>"\]]*/.exec(text.replace(`${BASE}/`, "/")) ?? [];
  return found ? meantBy(new URL(found, "http://site")) : null;
}

export function tidyAddress(): void {
  const meant = BASE + meantBy({ pathname: pagePath(), search: location.search, hash: location.hash });
  // After the origin, since a path that starts with two slashes would name another site.
  if (meant !== location.pathname + location.search + location.hash)
    history.replaceState(null, "", location.origin + meant);
}
