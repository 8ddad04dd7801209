import { isFramed } from "./framed.ts";

// Each open dialog has an entry in the history, with the page's own address, so that Back closes it.

/** A browser may drop a move through its history, and every link would then wait for ever. */
const MOVE_MS = 2_000;

/** The open dialogs, lowest first. */
const closers: (() => void)[] = [];
const waiting: (() => void)[] = [];
let moving: ReturnType<typeof setTimeout> | undefined;
let address = "";

const depth = (): number => history.state?.dialogs ?? 0;

function matchHistory(): void {
  if (moving) return;
  const wanted = waiting.length > 0 ? 0 : closers.length;
  if (depth() > wanted) {
    moving = setTimeout(() => {
      history.replaceState(null, "");
      arrive();
    }, MOVE_MS);
    history.go(wanted - depth());
    return;
  }
  // A page can be scrolled behind a dialog, and would jump back a moment after it closed, from under the next click.
  history.scrollRestoration = wanted > 0 ? "manual" : "auto";
  if (waiting.length > 0) {
    for (const navigate of waiting.splice(0)) navigate();
    setTimeout(matchHistory);
  } else {
    address = location.href;
    while (depth() < wanted) history.pushState({ dialogs: depth() + 1 }, "");
  }
}

function arrive(): void {
  const isBack = !moving && location.href === address;
  clearTimeout(moving);
  moving = undefined;
  if (isBack) for (const close of closers.slice(depth()).reverse()) close();
  // After the next render, since a dialog may stay to ask about what was typed.
  setTimeout(matchHistory);
}

/** Call once. A reload closes every dialog, so their entries are left behind at once. */
export function watchBack(): void {
  addEventListener("popstate", arrive);
  matchHistory();
}

/** Has Back call `close`, until the function that this returns is called. */
export function closeOnBack(close: () => void): () => void {
  // A frame's entries would be in its site's history.
  if (isFramed) return () => {};
  closers.push(close);
  // A dialog that takes another's place in the same render takes its entry too.
  queueMicrotask(matchHistory);
  return () => {
    closers.splice(closers.indexOf(close), 1);
    queueMicrotask(matchHistory);
  };
}

/** Changes the address from the page's own entry, once any dialogs' entries have been left. */
export function fromPageEntry(navigate: () => void): void {
  if (moving || waiting.length + depth() > 0) {
    waiting.push(navigate);
    matchHistory();
  } else navigate();
}
