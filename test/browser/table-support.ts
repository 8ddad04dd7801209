import { AxeBuilder } from "@axe-core/playwright";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { badLinkTo } from "../support/bad-link.ts";
import { INSECURE_HOST, launchBrowser, workersBrowser } from "../support/browser.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { picturePath, TAKES_PICTURES } from "../support/screenshots.ts";
import { openTable, PHONE, visit } from "./table-driver.ts";

export * from "./table-driver.ts";

/** Takes the same notes as a real one, which once started wakes two processes a hundred times a second. */
function withoutSpeakers() {
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(1, 1, 44_100);
    }
    async resume() {}
  };
}

/**
 * One server for a file, and a browser context for each visit. Pages are served from a host that is not a secure
 * context, and a script error or a breach of the content security policy on any of them fails the test.
 * Unless `isLively`, pages ask for reduced motion and play to no speaker, which with no such hardware is costly.
 * So is drawing their pixels, which is done only if `isDrawn`, for a suite that reads them, or when taking pictures.
 */
export function useCasino({ start = embedServer, isLively = false, isDrawn = false, isWhole } = {}) {
  const faults = [];
  const casino = {
    table: (spec) => openTable(casino.server, spec),
    /** A link to the server that the test can break. Pass it to `visit` or `seat` as `link`. */
    link: () => badLinkTo(casino.server),
    /** `isSecure` opens it on 127.0.0.1, where a page may have a camera. */
    visit(path, { link, isSecure, prepare, ...options } = {}) {
      const origin = `http://${isSecure ? "127.0.0.1" : INSECURE_HOST}:${(link ?? casino.server).port}`;
      return visit(casino.browser, origin + path, {
        onFault: (text) => faults.push(text),
        reducedMotion: isLively ? "no-preference" : "reduce",
        async prepare(opened) {
          if (!isLively) await opened.addInitScript(withoutSpeakers);
          await prepare?.(opened);
        },
        ...options,
      });
    },
    /** A new guest, seated at the table in a browser of their own. */
    async seat(table, name = "Ann", options = {}) {
      const guest = await casino.server.newPlayer(name);
      const page = await casino.visit(`/tables/${table.id}`, { guest, ...options });
      await page.locator(".tray").waitFor();
      return { page, guest };
    },
    /** Ann on a phone, at a new table whose betting is open, over a link that the test can break. */
    async seatOverLink(spec, options) {
      const [table, link] = [await casino.table(spec), await casino.link()];
      await table.openBetting();
      return { table, link, ...(await casino.seat(table, "Ann", { device: PHONE, link, ...options })) };
    },
  };
  beforeAll(async () => {
    const launching = isWhole || isDrawn ? launchBrowser({ isWhole }) : workersBrowser();
    [casino.server, casino.browser] = await Promise.all([start(), launching]);
    casino.origin = `http://${INSECURE_HOST}:${casino.server.port}`;
  });
  afterEach(async () => {
    await Promise.all(casino.browser.contexts().map((context) => context.close()));
    if (faults.length > 0) throw new Error(`A page reported: ${faults.splice(0).join("\n")}`);
  });
  afterAll(cleanUp);
  return casino;
}

/** Waits until the text of all that a CSS selector finds contains, or matches, what is expected. */
export function sees(page, selector, expected) {
  // One call to the page, where a locator makes several.
  const read = (each) => [...document.querySelectorAll(each)].map(({ textContent }) => textContent).join(" | ");
  return expect.poll(() => page.evaluate(read, selector), { message: selector }).toMatch(expected);
}

export function counts(page, selector, expected) {
  return expect.poll(() => page.locator(selector).count(), { message: selector }).toBe(expected);
}

export async function expectAccessible(page) {
  // Text that is still fading in has not reached its contrast.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        (each) =>
          each.playState !== "running" ||
          each.effect.getTiming().iterations > 1 ||
          each.effect.target.closest(".countdown"),
      ),
  );
  // Loading axe costs as much as running it, so a page keeps its copy.
  const axeSource = (await page.evaluate(() => "axe" in window)) ? ";" : undefined;
  // The usual mode opens a second page to gather results across frames, and our pages have no frames.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ["violations"] });
  const { violations } = await axe.analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export async function photograph(page, name, options) {
  if (TAKES_PICTURES) await page.screenshot({ path: picturePath(`${name}.png`), animations: "disabled", ...options });
}

/** Waits until no element that one selector finds overlaps another, or one that the other selector finds. */
export function expectApart(page, selector, others = selector) {
  const overlaps = (selectors) => {
    const [these, those] = selectors.map((each) =>
      [...document.querySelectorAll(each)].filter((element) => element.getClientRects().length > 0),
    );
    if (these.length === 0 || those.length === 0) return ["nothing to compare"];
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return these.flatMap((a) =>
      those
        .filter((b) => a !== b && meet(a.getBoundingClientRect(), b.getBoundingClientRect()))
        .map((b) => `${a.className} over ${b.className}`),
    );
  };
  return expect.poll(() => page.evaluate(overlaps, [selector, others]), { message: selector }).toEqual([]);
}

/** Waits until all of an element is inside the window, and none of it is cut off or scrolled away. */
export function expectInSight(locator) {
  const seen = (element) =>
    new Promise((resolve) => {
      const isCut = element.scrollHeight > element.clientHeight + 3 && getComputedStyle(element).overflow !== "visible";
      new IntersectionObserver(([{ intersectionRatio }]) => resolve(isCut ? 0 : intersectionRatio)).observe(element);
    });
  return expect.poll(() => locator.evaluate(seen)).toBeGreaterThan(0.98);
}
