import { useLayoutEffect, useState } from "preact/compat";
import { useLocationProperty } from "wouter/use-browser-location";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";

export type StoredKey = Stored<string | null>;

export const adminKey: StoredKey = new Stored<string | null>("adminKey", null);

export function hostKeyOf(room: string): StoredKey {
  return new Stored<string | null>(`hostKey.${room}`, null);
}

export function dealerKeyOf(table: string): StoredKey {
  return new Stored<string | null>(`dealerKey.${table}`, null);
}

/** A header cannot carry any other character, so no key has one. */
export function isPossibleKey(key: string): boolean {
  return /^[ -~]+$/.test(key);
}

/** The key in a link, or null. It travels in the fragment, which browsers never send to a server. */
export function keyInLink(link: string): string | null {
  return new URLSearchParams(link.split("#")[1]).get("key");
}

/** A wall's key stays in its address, so that a bookmark or a stream's browser source keeps working. */
export function useKeyInAddress(): string | null {
  const key = keyInLink(useLocationProperty(() => location.hash));
  return key && isPossibleKey(key) ? key : null;
}

/** A stored key, after any key in the address has been moved into it. Undefined until then. */
export function useKey(stored: StoredKey): string | null | undefined {
  const [isTaken, setTaken] = useState(false);
  useLayoutEffect(() => {
    const take = (): void => {
      const key = keyInLink(location.hash);
      if (key) {
        stored.set(key);
        history.replaceState(null, "", location.pathname);
      }
      setTaken(true);
    };
    take();
    addEventListener("hashchange", take);
    return () => removeEventListener("hashchange", take);
  }, [stored]);
  const key = useStore(stored);
  return isTaken ? key : undefined;
}
