// A page moves the focus and scrolls as the game goes on. From a frame, that would take the keyboard from somebody who
// is typing in the site, and scroll the site. It is stopped here, so that no component has to think of it.
// The prototypes that this patches are the frame's own: the site's page has others.

/** Safari gives a frame no focus for a touch on a button. */
const AFTER_TOUCH_MS = 1_000;

function scrollerOf({ parentElement: holder }: Element): Element | null {
  return !holder || /auto|scroll/.test(getComputedStyle(holder).overflowY) ? holder : scrollerOf(holder);
}

export function keepToFrame(): void {
  let touchedAt = Number.NEGATIVE_INFINITY;
  addEventListener("pointerup", () => (touchedAt = performance.now()), true);
  addEventListener("blur", () => (touchedAt = Number.NEGATIVE_INFINITY));
  const isInUse = (): boolean => document.hasFocus() || performance.now() - touchedAt < AFTER_TOUCH_MS;

  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (isInUse()) focus.call(this, { ...options, preventScroll: true });
  };

  for (const name of ["showModal", "close"] as const) {
    const act = HTMLDialogElement.prototype[name];
    HTMLDialogElement.prototype[name] = function () {
      // Either moves the focus, but not to what is inert.
      const shut = isInUse() ? [] : [this, document.body];
      for (const element of shut) element.inert = true;
      act.call(this);
      for (const element of shut) element.inert = false;
    };
  }

  // As `block: "nearest"`, but in the nearest scrolling box alone. The real one scrolls every ancestor, the site too.
  Element.prototype.scrollIntoView = function () {
    const scroller = scrollerOf(this);
    if (!scroller) return;
    const [own, outer] = [this.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTop += Math.min(own.top - outer.top, Math.max(0, own.bottom - outer.bottom));
  };
}
