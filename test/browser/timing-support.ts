// Ways to take a page's or the server's timer out of a test that is not about it.
import { expect, onTestFinished, vi } from "vitest";
import { elapsedMs } from "../../server/src/clock.ts";
import { Attendance } from "../../server/src/table/attendance.ts";

/** Keeps the timers of these lengths that a page sets from now on from firing. Returns what lets them go on. */
export async function holdTimers(page, ...lengthsMs) {
  const release = await page.evaluateHandle((lengths) => {
    const { setTimeout: once, setInterval: every } = window;
    let held = lengths;
    window.setInterval = (work, ms, ...args) => every(() => held.includes(ms) || work(...args), ms);
    window.setTimeout = (work, ms, ...args) => {
      if (!held.includes(ms)) return once(work, ms, ...args);
      const timer = setInterval(() => {
        clearInterval(timer);
        work(...args);
      }, ms);
      return timer;
    };
    return () => {
      held = [];
    };
  }, lengthsMs);
  return () => release.evaluate((letGo) => letGo());
}

/** Notes all that an element says from now on, however briefly. Returns what waits until it has said something. */
export async function noteWords(page, selector) {
  const said = await page.evaluateHandle((each) => {
    const all = new Set();
    const note = () => all.add(document.querySelector(each)?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return all;
  }, selector);
  return (words) => expect.poll(() => said.evaluate((all) => [...all].join(" | "))).toContain(words);
}

/** Stops the clock of a page that has Playwright's. `pauseAt` alone fails once the time that it is given has passed. */
export async function pauseClock(page) {
  const now = await page.evaluate(() => Date.now());
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await page.clock.setSystemTime(now);
}

/** To this process's servers, no time passes for a guest who is away, so a reload may be slow. Returns what ends that. */
export function stopTimingAbsences() {
  const [{ review }, now] = [Attendance.prototype, elapsedMs()];
  const spy = vi.spyOn(Attendance.prototype, "review").mockImplementation(function (draft) {
    review.call(this, draft, now);
    this.reviewAt += elapsedMs() - now;
  });
  const restore = () => spy.mockRestore();
  onTestFinished(restore);
  return restore;
}
