import { useRef, useState } from "preact/compat";
import { keyOf } from "../../browser/key-of.ts";
import { useWindowEvent } from "../../browser/use-window-event.ts";
import { preferences } from "../table/preferences.ts";
import type { SlipEditor } from "./slip-editor.ts";
import type { Betting } from "./use-betting.ts";

/** Keys that follow each other this closely are one burst, which is either all shortcuts or all typing. */
const BURST_GAP_MS = 1_500;

interface Burst {
  lastAt: number;
  isTyping: boolean;
  /** Undoes what the burst has done to the slip, if it has done anything. */
  takeBack: (() => void) | null;
}

const NO_BURST: Burst = { lastAt: Number.NEGATIVE_INFINITY, isTyping: false, takeBack: null };

/** Single-key shortcuts, which a sentence typed at the table does not set off. Returns how often one was caught. */
export function useShortcuts(
  betting: Pick<Betting, "isOpen" | "chips" | "choose" | "place" | "act">,
  slip: Pick<SlipEditor, "checkpoint">,
  turnCards: () => void,
): number {
  const burst = useRef({ ...NO_BURST });
  const [caught, setCaught] = useState(0);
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

  useWindowEvent("keydown", (event) => {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // Whoever moves the focus is playing by keyboard, and their Space is a press.
    if (key === "Tab" || key.startsWith("Arrow")) burst.current = { ...NO_BURST };
    const isInBurst = event.timeStamp - burst.current.lastAt < BURST_GAP_MS;
    const isInField = (event.target as Element).matches(".input");
    const isPress = key === " " || key === "Enter";
    if ((!isPress && [...key].length > 1) || (isPress && !isInBurst)) return;
    // A sentence that loses its field halfway is still a sentence.
    if (isInField)
      burst.current = key === "Enter" ? { ...NO_BURST } : { ...NO_BURST, lastAt: event.timeStamp, isTyping: true };
    if (isInField || document.querySelector("dialog[open]") || !preferences.shortcuts.get()) return;
    if (!isInBurst) burst.current = { ...NO_BURST };
    const now = burst.current;
    if (key === "Enter" && !now.isTyping) return;
    now.lastAt = event.timeStamp;
    const action = now.isTyping ? undefined : actions[key];
    if (action) {
      now.takeBack ??= slip.checkpoint();
      // A key that is held down would otherwise pour chips onto a spot.
      if (!event.repeat) action();
      return;
    }
    // The space between two words would press whichever spot has the focus.
    if (isPress) event.preventDefault();
    if (!now.isTyping && betting.isOpen) setCaught((count) => count + 1);
    now.takeBack?.();
    Object.assign(now, { isTyping: true, takeBack: null });
  });

  // A bet made by pointer ends the burst, so that no later key takes it back.
  useWindowEvent("pointerdown", ({ target }) => {
    if ((target as Element).closest(".spots, .tray")) burst.current = { ...NO_BURST };
  });
  return caught;
}
