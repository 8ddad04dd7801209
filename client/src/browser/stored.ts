import { atom } from "nanostores";
import { isFramed } from "./framed.ts";

/** `browser` outlasts the tab and is shared with the others; `tab` outlasts only a reload; `page` is never stored. */
type Lifetime = "browser" | "tab" | "page";

/** What the browser would not take, because site data is blocked or full. It lasts until the page is left. */
const inMemory = new Map<string, string>();

function storageFor(lifetime: Lifetime): Storage {
  if (lifetime === "page") throw new Error("It is kept in memory");
  return lifetime === "browser" ? localStorage : sessionStorage;
}

/** A frame may share its storage with the site's own pages, and its tab with other frames, which have other names. */
function prefixFor(lifetime: Lifetime): string {
  return isFramed ? `baccarat.frame${lifetime === "tab" ? window.name : ""}` : "baccarat";
}

/** Whether what is stored now will be there after a reload. */
export function canStore(): boolean {
  const probe = "baccarat.probe";
  try {
    localStorage.setItem(probe, "");
    localStorage.removeItem(probe);
    return true;
  } catch {
    return false;
  }
}

/** A JSON value in the browser's storage that components can follow, across tabs too. */
export class Stored<Value> {
  readonly #key: string;
  readonly #initial: Value;
  readonly #lifetime: Lifetime;
  /** Only for its listeners: the value is read from storage, where another tab may have changed it. */
  readonly #writes = atom(null);
  #parsed: { text: string; value: Value } | null = null;

  constructor(name: string, initial: Value, lifetime: Lifetime = "browser") {
    this.#key = `${prefixFor(lifetime)}.${name}`;
    this.#initial = initial;
    this.#lifetime = lifetime;
  }

  readonly get = (): Value => {
    try {
      const text = inMemory.get(this.#key) ?? storageFor(this.#lifetime).getItem(this.#key);
      if (text === null) return this.#initial;
      if (this.#parsed?.text !== text) this.#parsed = { text, value: JSON.parse(text) as Value };
      return this.#parsed.value;
    } catch {
      return this.#initial;
    }
  };

  set(value: Value): void {
    const text = JSON.stringify(value);
    try {
      storageFor(this.#lifetime).setItem(this.#key, text);
      inMemory.delete(this.#key);
    } catch {
      inMemory.set(this.#key, text);
    }
    this.#writes.notify();
  }

  readonly listen = (listener: () => void): (() => void) => {
    const stop = this.#writes.listen(listener);
    addEventListener("storage", listener);
    return () => {
      stop();
      removeEventListener("storage", listener);
    };
  };
}
