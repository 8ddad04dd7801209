import { type RefObject, useLayoutEffect, useRef } from "preact/compat";

// Container queries and their units, which Safari 15 and Chrome 100 lack.

/** In pixels. */
interface Box {
  width: number;
  height: number;
  em: number;
  rem: number;
}

type Shapes = (box: Box) => Record<string, boolean>;

const shapesOf = new WeakMap<Element, Shapes>();
const due = new Set<HTMLElement>();
let observer: ResizeObserver | undefined;

function boxOf(element: HTMLElement): Box {
  const { paddingLeft, paddingRight, paddingTop, paddingBottom, fontSize } = getComputedStyle(element);
  const px = Number.parseFloat;
  return {
    width: element.clientWidth - px(paddingLeft) - px(paddingRight),
    height: element.clientHeight - px(paddingTop) - px(paddingBottom),
    em: px(fontSize),
    rem: px(getComputedStyle(document.documentElement).fontSize),
  };
}

function measureDue(): void {
  // All are read before any is written, so that a lobby of roads is laid out once.
  const boxes = [...due].map((element) => [element, boxOf(element)] as const);
  due.clear();
  for (const [element, box] of boxes) {
    const shapes = Object.entries(shapesOf.get(element)?.(box) ?? {});
    element.style.setProperty("--box-width", `${box.width}px`);
    element.style.setProperty("--box-height", `${box.height}px`);
    element.dataset.shape = shapes.flatMap(([name, holds]) => (holds ? [name] : [])).join(" ");
  }
}

/** Keeps an element's size in `--box-width` and `--box-height`, and the shapes that it has in `data-shape`. */
export function useBox<Target extends HTMLElement = HTMLDivElement>(shapes?: Shapes): RefObject<Target | null> {
  const ref = useRef<Target>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: shapes depend on the box alone
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    observer ??= new ResizeObserver((entries) => {
      for (const { target } of entries) due.add(target as HTMLElement);
      // A change made from inside the observer could resize another box, which browsers report as an error.
      requestAnimationFrame(measureDue);
    });
    if (shapes) shapesOf.set(element, shapes);
    due.add(element);
    queueMicrotask(measureDue);
    observer.observe(element);
    return () => observer?.unobserve(element);
  }, []);
  return ref;
}
