/** Two presses this close together are one slip of the hand: nobody has read the screen between them. */
export const DOUBLE_PRESS_MS = 400;
const SAME_PLACE_PX = 24;

function controlOf(element: Element | null): Element | null {
  return element?.closest("label") ?? element?.closest("button, a, input, select, summary") ?? null;
}

/** Drops the second half of a double tap when the first has put another control under the finger. */
export function ignoreSecondTaps(): void {
  let first: { at: number; x: number; y: number; control: Element | null } | null = null;
  const check = (event: MouseEvent): void => {
    // Keys and scripts click too.
    if (event.detail === 0) return;
    const { timeStamp: at, clientX: x, clientY: y } = event;
    const isSecond = first && at - first.at < DOUBLE_PRESS_MS && Math.hypot(x - first.x, y - first.y) < SAME_PLACE_PX;
    if (first && isSecond && controlOf(document.elementFromPoint(first.x, first.y)) !== first.control) {
      event.preventDefault();
      event.stopPropagation();
    } else first = { at, x, y, control: controlOf(event.target as Element) };
  };
  addEventListener("click", check, { capture: true });
  // Two clicks with a key between them are not one double click.
  addEventListener("keydown", () => (first = null), { capture: true });
}
