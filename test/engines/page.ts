import { writeFileSync } from "node:fs";
import { expect } from "vitest";
import { picturePath, TAKES_PICTURES } from "../support/screenshots.ts";
import { eventually } from "./webdriver.ts";

export const ESCAPE = "\uE00C";
export const ENTER = "\uE007";

// The functions below are sent as text, and run in the page.

function findEnabled(selector, name) {
  const nameOf = (element) => element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).textContent;
  return [...document.querySelectorAll(selector)].find(
    (element) =>
      element.getClientRects().length > 0 &&
      !element.matches(':disabled, [aria-disabled="true"]') &&
      nameOf(element).trim().startsWith(name),
  );
}

function readText(selector) {
  return [...document.querySelectorAll(selector)].map((element) => element.textContent).join(" | ");
}

/** The part of each rendered element that lies inside the window. */
function measure(selector) {
  return [...document.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length > 0)
    .map((element) => element.getBoundingClientRect())
    .map(({ left, right, top, bottom }) => ({
      width: Math.min(right, innerWidth) - Math.max(left, 0),
      height: Math.min(bottom, innerHeight) - Math.max(top, 0),
    }));
}

function isStill() {
  const hasEnd = (animation) =>
    animation.effect.getComputedTiming().endTime < 5_000 && !animation.effect.target.closest(".countdown");
  return !document.getAnimations().some((animation) => animation.playState === "running" && hasEnd(animation));
}

/** A WebDriver session as a page with this viewport. Every step waits until it can be taken. */
export async function asPage(send, viewport) {
  const evaluate = (work, ...args) => send("POST", "/execute/sync", { script: `return (${work})(...arguments)`, args });
  const act = (selector, name, action, body) =>
    eventually(async () => {
      const element = await evaluate(findEnabled, selector, name);
      if (!element) throw new Error(`No enabled ${selector} named "${name}"`);
      await send("POST", `/element/${Object.values(element)[0]}/${action}`, body);
    });

  const point = (...actions) => send("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });

  // WebDriver sizes the window, and the browser's own bars take some of that.
  const resize = (size) =>
    eventually(async () => {
      const inner = await evaluate(() => ({ width: innerWidth, height: innerHeight }));
      const outer = await send("GET", "/window/rect");
      const fitted = (side) => outer[side] + size[side] - inner[side];
      await send("POST", "/window/rect", { width: fitted("width"), height: fitted("height") });
      expect(await evaluate(() => ({ width: innerWidth, height: innerHeight }))).toEqual(size);
    });
  await resize(viewport);

  return {
    evaluate,
    async resize(size) {
      await resize(size);
      const script = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
      await send("POST", "/execute/async", { script, args: [] });
    },
    goto: (url) => send("POST", "/url", { url }),
    /** Later steps are taken in the frame that `find` answers, or with none, in the page again. */
    enterFrame: (find) =>
      eventually(async () => {
        const id = find ? await evaluate(find) : null;
        if (find && !id) throw new Error("No frame yet");
        await send("POST", "/frame", { id });
      }),
    click: (selector, name = "") => act(selector, name, "click"),
    fill: (name, text) => act("input", name, "value", { text }),
    type(text) {
      const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
      return send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    /** Presses the middle of an element, and pulls it up by that share of its height. */
    async pull(selector, share) {
      const [x, y, height] = await evaluate((each) => {
        const box = document.querySelector(each).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2, box.height];
      }, selector);
      const moveTo = (up) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y - up * height) });
      await point(moveTo(0), { type: "pointerDown", button: 0 }, moveTo(share / 2), moveTo(share));
    },
    letGo: () => point({ type: "pointerUp", button: 0 }),
    sees: (selector, expected) =>
      expect.poll(() => evaluate(readText, selector), { message: selector }).toMatch(expected),
    /** Waits until at least `count` are rendered, and each has this many pixels, both ways, inside the window. */
    shows: (selector, { count = 1, sizePx }) =>
      eventually(async () => {
        const sides = (await evaluate(measure, selector)).map(({ width, height }) => Math.min(width, height));
        expect(sides.length, `how many of ${selector}`).toBeGreaterThanOrEqual(count);
        expect(Math.min(...sides), `the smallest of ${selector}`).toBeGreaterThanOrEqual(sizePx);
      }),
    faults: () => evaluate(() => window.faults),
    /** Waits until nothing moves, whether or not a picture is taken. */
    async screenshot(name, isTaken = TAKES_PICTURES) {
      await expect.poll(() => evaluate(isStill)).toBe(true);
      if (!isTaken) return;
      // With no graphics card, WebKit's first picture can be of a frame that was still being painted.
      await send("GET", "/screenshot");
      writeFileSync(picturePath(`${name}.png`), await send("GET", "/screenshot"), "base64");
    },
  };
}
