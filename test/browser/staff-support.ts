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
  const lines = (await download(page, "Download standings")).trim().split("\r\n");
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

/** The text of the file that a press downloads. */
export async function download(scope, name) {
  const page = scope.page?.() ?? scope;
  const [file] = await Promise.all([page.waitForEvent("download"), button(scope, name).click()]);
  return readFileSync(await file.path(), "utf8");
}

/** Opens the host's contest form by a button or a link, fills it in by its labels, and starts it. */
export async function startContest(host, opener, ending, fields = {}) {
  await host.locator(".button", { hasText: opener }).click();
  const form = host.locator(".form-dialog");
  await form.getByLabel("It ends").selectOption({ label: ending });
  for (const [label, value] of Object.entries(fields)) await form.getByLabel(label, { exact: true }).fill(value);
  await button(form, "Start").click();
  await form.waitFor({ state: "detached" });
}

/** Each step of the podium, as `[rank, names, net]`, best first. */
export function podiumOf(page) {
  const read = (steps) =>
    steps.map((step) => [
      Number(step.dataset.rank),
      [...step.querySelectorAll("bdi")].map((name) => name.textContent),
      Number(step.querySelector(".net").textContent.replace("−", "-").replaceAll(",", "")),
    ]);
  return expect.poll(() => page.locator(".podium-step").evaluateAll(read));
}

/** The same, worked out from what each guest's statement says that their rounds came to since the contest began. */
export async function podiumByLedger(server, room, players) {
  const nets = [];
  for (const { token: bearer } of players) {
    const { name } = await server.ok("GET", `/api/rooms/${room}/me`, { bearer });
    const { items } = await server.ok("GET", `/api/rooms/${room}/me/statement?limit=200`, { bearer });
    const since = items.slice(
      0,
      items.findIndex(({ kind }) => kind === "reset" || kind === "welcome"),
    );
    nets.push([name, since.reduce((sum, { kind, amount }) => sum + (kind === "round" ? amount / 100 : 0), 0)]);
  }
  const steps = [...new Set(nets.map(([, net]) => net))].map((net) => [
    1 + nets.filter(([, other]) => other > net).length,
    nets.filter(([, own]) => own === net).map(([name]) => name),
    net,
  ]);
  return steps.filter(([rank]) => rank <= 3).sort(([a], [b]) => a - b);
}

export const playerIn = (page) => page.evaluate(() => JSON.parse(localStorage["baccarat.guests"])[0]);
