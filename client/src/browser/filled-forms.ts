import { options } from "preact";

/** A password manager fills a form and submits it in one go, before Preact has rendered what was filled in. */
export function renderBeforeSubmit(): void {
  let due: (() => void) | null = null;
  const render = (): void => {
    const work = due;
    due = null;
    work?.();
  };
  options.debounceRendering = (work) => {
    due = work;
    queueMicrotask(render);
  };
  addEventListener("submit", render, { capture: true });
}
