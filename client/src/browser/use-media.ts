import { useMemo, useSyncExternalStore } from "preact/compat";

export function useMedia(query: string): boolean {
  const [subscribe, get] = useMemo(() => {
    const media = matchMedia(query);
    const follow = (listener: () => void): (() => void) => {
      media.addEventListener("change", listener);
      return () => media.removeEventListener("change", listener);
    };
    return [follow, () => media.matches] as const;
  }, [query]);
  return useSyncExternalStore(subscribe, get);
}
