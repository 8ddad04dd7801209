import { useRef } from "preact/compat";
import { DOUBLE_PRESS_MS } from "../../browser/second-tap.ts";
import { useWindowEvent } from "../../browser/use-window-event.ts";
import type { Given } from "./questions.ts";

/**
 * Makes a doubled or held press one answer. Its second half would answer a question that nobody has read, skip an
 * explanation, or be typed into the next question's field.
 */
export function useSingleAnswer(onAnswer: (given: Given) => void): (given: Given) => void {
  const answeredAt = useRef(Number.NEGATIVE_INFINITY);
  const lastKey = useRef<{ key: string; hasAnswered: boolean } | null>(null);
  const isTooSoon = (): boolean => performance.now() - answeredAt.current < DOUBLE_PRESS_MS;

  const dropRepeat = (event: KeyboardEvent): void => {
    const isAgain = lastKey.current?.hasAnswered && lastKey.current.key === event.key;
    if (isAgain && (event.repeat || isTooSoon())) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else lastKey.current = { key: event.key, hasAnswered: false };
  };
  useWindowEvent("keydown", dropRepeat, { capture: true });
  useWindowEvent("pointerdown", () => {
    lastKey.current = null;
  });

  return (given) => {
    if (isTooSoon()) return;
    answeredAt.current = performance.now();
    if (lastKey.current) lastKey.current.hasAnswered = true;
    onAnswer(given);
  };
}
