import { useEffectEvent, useLayoutEffect } from "preact/compat";

/** Listens from the first paint until the component goes, always with the latest render's `listener`. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const latest = useEffectEvent(listener);
  useLayoutEffect(() => {
    addEventListener(type, latest, capture);
    return () => removeEventListener(type, latest, capture);
  }, [type, capture]);
}
