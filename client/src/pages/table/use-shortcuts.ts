import { useEffect } from "preact/compat";
import type { Betting } from "../../features/betting/use-betting.ts";
import { preferences } from "../../features/live/preferences.ts";

export function useShortcuts(betting: Betting, turnCards: () => void): void {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      p: () => betting.place("player"),
      b: () => betting.place("banker"),
      t: () => betting.place("tie"),
      u: () => betting.act("undo"),
      c: () => betting.act("clear"),
      r: () => betting.act("repeat"),
      d: () => betting.act("double"),
      s: turnCards,
      ...Object.fromEntries(betting.chips.map((chip, index) => [index + 1, () => betting.choose(chip)])),
    };
    const onKey = (event: KeyboardEvent): void => {
      const isForSomethingElse =
        event.ctrlKey ||
        event.metaKey ||
        event.altKey ||
        document.querySelector("dialog[open]") ||
        (event.target as Element).matches(".input");
      // A key that is held down would otherwise pour chips onto a spot.
      if (!isForSomethingElse && !event.repeat && preferences.shortcuts.get()) actions[event.key.toLowerCase()]?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
