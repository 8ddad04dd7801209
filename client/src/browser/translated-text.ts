import { type ComponentChild, Fragment, h, options } from "preact";

function isText(child: ComponentChild): child is string | number {
  return typeof child === "string" || typeof child === "number";
}

function isNothing(child: ComponentChild): boolean {
  return child === null || child === undefined || typeof child === "boolean";
}

function wrap(child: ComponentChild): ComponentChild {
  if (Array.isArray(child)) return child.map(wrap);
  return isText(child) && String(child).trim() !== "" ? h("x-text", null, child) : child;
}

/**
 * A browser that translates a page swaps its text nodes for others, and an update to the old node is never seen.
 * So every text is set as the whole content of an element, which replaces whatever the translator left there.
 */
export function surviveTranslation(): void {
  const earlier = options.vnode;
  options.vnode = (vnode) => {
    // First, since the compatibility layer would take `textContent` for an SVG attribute.
    earlier?.(vnode);
    const props = vnode.props as { children?: ComponentChild; textContent?: string };
    const isElement = typeof vnode.type === "string";
    // SVG has no such property for Preact to set, and its text here is only marks and digits.
    if ((isElement && vnode.type !== "text") || vnode.type === Fragment) {
      const children = [props.children].flat().filter((child) => !isNothing(child));
      if (isElement && children.length > 0 && children.every(isText)) {
        props.textContent = children.join("");
        props.children = null;
      } else if (children.length > 0) props.children = wrap(props.children);
    }
  };
}
