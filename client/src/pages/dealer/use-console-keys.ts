import { useRef, useState } from "preact/compat";
import { keyOf } from "../../browser/key-of.ts";
import { useWindowEvent } from "../../browser/use-window-event.ts";
import type { CardEntry } from "./card-entry.ts";

interface ConsoleKeys {
  /** Null at a virtual table. */
  entry: CardEntry | null;
  round: number;
  isCardAwaited: boolean;
  onAdvance: () => void;
  onCorrectLast: () => void;
  /** Takes focus from any control that the next Space would otherwise press. */
  onTyping: () => void;
}

/** A space this soon after a card only ends the card. */
const SEPARATOR_MS = 700;
const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "NumLock"];

/** Whether focus is where typing leaves it, rather than on a control that the dealer has moved to. */
function isAtRest({ target }: KeyboardEvent): boolean {
  return (target as Element).matches("body, .big-button");
}

/**
 * Space takes the next step, and other characters spell cards, wherever focus is outside a dialog or the chat.
 * Returns whether the last key was a Space or an Enter that only ended a card.
 */
export function useConsoleKeys(keys: ConsoleKeys): boolean {
  const { entry, round, isCardAwaited, onAdvance, onCorrectLast, onTyping } = keys;
  const [endedCardIn, setEndedCardIn] = useState<number | null>(null);
  // A scanner ends a card with Enter, or two. Until a person presses another key, Enter must not take a step.
  const followsTyping = useRef(false);

  const lastTypedAt = useRef(Number.NEGATIVE_INFINITY);
  // Once a dealer has put a space between two cards, the one after the last card is not a step, however late.
  const separatesCards = useRef(false);

  const onSpace = (event: KeyboardEvent, cards: CardEntry, wasTyping: boolean): void => {
    const { typed, stop, warning } = cards.$state.get();
    const isPrompt = event.timeStamp - lastTypedAt.current < SEPARATOR_MS;
    if (wasTyping && isCardAwaited) separatesCards.current = true;
    if (typed && !isCardAwaited) cards.setTyped("");
    const endsCard = wasTyping && (isPrompt || separatesCards.current || warning?.kind === "surplus");
    // A dealer who types on has not seen that entry has stopped, so their spaces are not steps either.
    if (typed || endsCard || (stop && isAtRest(event))) event.preventDefault();
    if (endsCard && !stop) setEndedCardIn(round);
  };

  const onCardKey = (event: KeyboardEvent, cards: CardEntry): void => {
    const key = keyOf(event);
    const { typed, stop } = cards.$state.get();
    if (key === "Enter" && followsTyping.current && isAtRest(event)) {
      cards.finish();
      if (!cards.$state.get().stop) setEndedCardIn(round);
    } else if (key === "Escape" || (key === "Backspace" && stop?.kind === "notACard")) cards.resume();
    else if (key === "Backspace" && typed) cards.setTyped("");
    else if (key === "Backspace" && !event.repeat) onCorrectLast();
    else if (/^[^\s,;]$/u.test(key) && !event.repeat) {
      lastTypedAt.current = event.timeStamp;
      cards.type(key);
      onTyping();
    } else return;
    event.preventDefault();
  };

  useWindowEvent("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || MODIFIERS.includes(key)) return;
    setEndedCardIn(null);
    const wasTyping = followsTyping.current;
    const isInDialog = document.querySelector("dialog[open]") !== null;
    if (key !== "Enter") followsTyping.current = /^\S$/u.test(key);
    if (isInDialog || (event.target as Element).matches(".console-chat input")) return;
    if (entry && key === " ") onSpace(event, entry, wasTyping);
    else if (entry) onCardKey(event, entry);
    if (event.defaultPrevented || (key !== " " && key !== "Enter")) return;
    const isStep = key === " " && isAtRest(event);
    // A key that is held down must not run through the phases.
    if (isStep || event.repeat) event.preventDefault();
    if (!isStep || event.repeat) return;
    if (!isCardAwaited) separatesCards.current = false;
    onAdvance();
  });
  return endedCardIn === round;
}
