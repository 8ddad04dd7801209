import { expect } from "vitest";
import { openRoom, playRound } from "../support/rooms.ts";
import { PHONE } from "./table-support.ts";

/** A phone of 390 by 664 as its page sees it. */
export const zoomed = (times) => ({
  ...PHONE,
  viewport: { width: Math.round(390 / times), height: Math.round(664 / times) },
});

export const LONG_NAMES = ["Wolfeschlegelsteinhausenberger", "Maria Papadopoulou-Featherstone", "Ann"];

/** A room whose contest has ended, with long names on its podium. */
export async function roomWithPodium(server) {
  const room = await openRoom(server, { name: "Rowing Club Casino Night" });
  const dealer = await room.dealer({}, "shuffling");
  const { number } = await room.host("POST", "/contests", {});
  const slips = [];
  for (const [index, name] of LONG_NAMES.entries()) {
    slips.push([await room.seat(dealer, name), { player: 30_000 - index * 10_000 }]);
  }
  await playRound(dealer, ...slips);
  await room.host("POST", `/contests/${number}/end`);
  return Object.assign(room, { table: dealer.table });
}

/** Runs in the page: the controls that no scrolling brings under a finger, and the text that lies off the side. */
function outOfReach(width) {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const above = (element) => (element ? [element, ...above(element.parentElement)] : []);
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  for (const element of scope.querySelectorAll("*")) {
    const isControl = element.matches("button, a, input, select, textarea, summary");
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!(isControl || hasText) || element.closest(".visually-hidden, svg, .winners")) continue;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const name = `${element.className || element.localName} "${(element.ariaLabel ?? element.textContent).slice(0, 30)}"`;
    const outer = above(element.parentElement);
    // A script can scroll what a finger cannot.
    const isLocked = (each) => getComputedStyle(each).overflowY === "hidden";
    element.scrollIntoView({ block: "center", inline: "nearest" });
    for (const each of outer.filter(isLocked)) each.scrollTop = 0;
    for (const each of outer) if (!each.matches(".data-table, .friends-rooms")) each.scrollLeft = 0;
    const [{ left, right, top, bottom } = {}] = element.getClientRects();
    const isShortened = outer.some((each) => getComputedStyle(each).textOverflow === "ellipsis");
    if (!isShortened && !element.closest(".data-table") && (left < -1 || right > width + 1)) {
      faults.push(`${name} is off the side`);
    } else if (isControl && !element.disabled) {
      const pressed = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      if (!element.contains(pressed)) faults.push(`${name} is under ${pressed?.className}`);
    }
  }
  for (const each of [document.documentElement, ...scope.querySelectorAll(".dialog-body")]) each.scrollTop = 0;
  return faults;
}

export function expectWithinReach(page, message) {
  return expect.poll(() => page.evaluate(outOfReach, page.viewportSize().width), { message }).toEqual([]);
}

/** Runs in the page. Marks on cards and roads are drawings, which scale with their box. */
function smallText() {
  return [...document.querySelectorAll("#root :not(svg *, .visually-hidden)")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .filter((element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    .map((element) => [element.textContent, Number.parseFloat(getComputedStyle(element).fontSize)])
    .filter(([, px]) => px < 12);
}

export function expectReadable(page, message) {
  return expect.poll(() => page.evaluate(smallText), { message }).toEqual([]);
}

/** The share of a picture's pixels that are near black, and the share near white. */
export async function blackAndWhiteIn(locator) {
  const shares = async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const greens = context.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 1);
    return [(green) => green < 40, (green) => green > 215].map((is) => greens.filter(is).length / greens.length);
  };
  return locator.page().evaluate(shares, (await locator.screenshot()).toString("base64"));
}
