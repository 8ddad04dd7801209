import { readFileSync } from "node:fs";
import { expect } from "vitest";

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });

/** Waits on what a locator shows, with its white space collapsed. */
export const textOf = (locator) =>
  expect.poll(async () => (await locator.allInnerTexts()).join(" ").replace(/\s+/g, " ").trim());

export async function expectNoSideScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
}

/** Presses the console's big button once it names this step. */
export async function takeStep(page, name) {
  await button(page, name).click();
  await textOf(page.locator(".big-button")).not.toContain(name);
}

export async function tapCard(scope, rank, suit) {
  await button(scope, rank).tap();
  await button(scope, suit).tap();
}

/** The rows of the standings as the host downloads them. */
export async function downloadStandings(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download standings").click()]);
  const lines = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  const [header, ...rows] = lines.map((line) => JSON.parse(`[${line}]`));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name, row[column]])));
}

/** Holds the server still, so that all of the work is done before any of it is answered. */
export async function whileStopped({ process: { child } }, work) {
  child.kill("SIGSTOP");
  await work().finally(() => child.kill("SIGCONT"));
}

/** The console ignores a press that comes too soon after the last step. */
export function readyToStep(page) {
  return page.locator('.big-button[aria-disabled="false"]').waitFor();
}
