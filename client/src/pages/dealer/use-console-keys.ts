import { useEffect, useEffectEvent, useRef } from "preact/compat";
import type { CardEntry } from "./card-entry.ts";

interface ConsoleKeys {
  /** Null at a virtual table. */
  entry: CardEntry | null;
  onAdvance: () => void;
  onCorrectLast: () => void;
  /** Takes focus from any control that the next Space would otherwise press. */
  onTyping: () => void;
}

const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "NumLock"];

/** Whether focus is where typing leaves it, rather than on a control that the dealer has moved to. */
function isAtRest({ target }: KeyboardEvent): boolean {
  return (target as Element).matches("body, .big-button");
}

/** Space takes the next step, and other characters spell cards, wherever focus is outside a dialog. */
export function useConsoleKeys({ entry, onAdvance, onCorrectLast, onTyping }: ConsoleKeys): void {
  // A scanner ends a card with Enter, or two. Until a person presses another key, Enter must not take a step.
  const followsTyping = useRef(false);

  const onCardKey = (event: KeyboardEvent, cards: CardEntry): void => {
    const { key, repeat } = event;
    const { typed } = cards.get();
    if (key === "Enter" && followsTyping.current && isAtRest(event)) cards.finish();
    else if (key === "Escape" || (key === "Backspace" && typed)) cards.setTyped("");
    else if (key === "Backspace" && !repeat) onCorrectLast();
    else if (/^[^\s,;]$/u.test(key) && !repeat) {
      cards.type(key);
      onTyping();
    } else if (!(key === " " && typed)) return;
    event.preventDefault();
  };

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || MODIFIERS.includes(key)) return;
    if (key !== "Enter") followsTyping.current = /^\S$/u.test(key);
    if (document.querySelector("dialog[open]")) return;
    if (entry) onCardKey(event, entry);
    if (event.defaultPrevented || (key !== " " && key !== "Enter")) return;
    const isStep = key === " " && isAtRest(event);
    // A key that is held down must not run through the phases.
    if (isStep || event.repeat) event.preventDefault();
    if (isStep && !event.repeat) onAdvance();
  });

  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
