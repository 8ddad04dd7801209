import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, it } from "vitest";
import { readDoc } from "../docs/generated.ts";
import { PYTHON, runBot, startSite } from "../support/examples.ts";
import { cleanUp, launch, ROOT, run, tempDir } from "../support/processes.ts";

afterEach(cleanUp);

async function succeed(command, args, cwd) {
  // Without the variables of the `npm test` that runs this, which would point npm back at the checkout.
  const outer = Object.keys(process.env).filter((name) => /^npm_(config_local_prefix|package_|lifecycle_)/.test(name));
  const { code, stdout, stderr } = await run(command, args, {
    cwd,
    // Refusing git is the default from npm 12 on.
    env: { ...Object.fromEntries(outer.map((name) => [name, undefined])), npm_config_allow_git: "none" },
  });
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** The arguments of the manual's `npm install` line that has this placeholder, with `source` in its place. */
function manualsInstall(placeholder, source) {
  const line = readDoc("deploying.md")
    .match(/^npm install .*/gm)
    .find((each) => each.includes(placeholder));
  const words = line.replace(placeholder, "SOURCE").split(" ").slice(1);
  return words.map((word) => word.replace("SOURCE", source));
}

/** The links and pictures in a package's pages that lead to no file. */
function deadLinksIn(root) {
  const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)].flatMap((page) =>
    [...readFileSync(join(root, page), "utf8").matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"#]+)/g)]
      .filter(([, link]) => !existsSync(join(root, dirname(page), link)))
      .map(([, link]) => `${page}: ${link}`),
  );
}

const SOURCES = {
  "npm pack": async (folder) => {
    const tarball = (await succeed("npm", ["pack", "--silent", "--pack-destination", folder], ROOT)).trim();
    return manualsInstall(`path/to/${tarball}`, join(folder, tarball));
  },
  "a git URL": async () => manualsInstall("<the repository's URL>", pathToFileURL(ROOT).href.replace(/\/$/, "")),
};

const TYPED_USE = `
import { type TableView, TableConnection } from "baccarat-table/client";
import { dealRound, resultOf, type Winner } from "baccarat-table/rules";

export const winner: Winner = resultOf(dealRound(["9S", "2H", "KS", "3H"])).winner;
const seat = new TableConnection({ url: "", table: "mini", role: "spectator" });
export const view: TableView = await seat.until();
// @ts-expect-error There is no such bet.
await seat.bet({ dealer: 100 });
// @ts-expect-error There is no such card.
dealRound(["1X"]);
`;

it.each(Object.keys(SOURCES))("installs from %s as the whole product", { timeout: 600_000 }, async (source) => {
  const folder = tempDir();
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  await succeed("npm", [...(await SOURCES[source](folder)), "--prefer-offline", "--no-audit"], folder);

  const bin = join(folder, "node_modules/.bin/baccarat");
  const server = launch(bin, ["serve", "--port", "0"], { cwd: folder });
  const [, url, key] = await server.printed(/Lobby +(\S+)\/\n[\s\S]*Admin key +(\S+)\n/);
  const page = await (await fetch(`${url}/tables/mini`)).text();
  const script = await fetch(url + /src="(\/assets\/.*?\.js)"/.exec(page)[1]);
  expect([script.status, script.headers.get("content-type")]).toEqual([200, expect.stringContaining("javascript")]);

  const timing = { bettingMs: 1500, cardMs: 0, resultMs: 100 };
  const body = JSON.stringify({ name: "Quick", dealWhenReady: true, timing });
  const opened = await fetch(`${url}/api/tables`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body,
  });
  const { id: table } = await opened.json();
  const [, bot] = /```js\n([\s\S]*?)```/.exec(readDoc("protocol.md"));
  writeFileSync(join(folder, "bot.mjs"), bot);
  expect(bot.trim().split("\n").length).toBeLessThanOrEqual(20);
  expect(await succeed(process.execPath, ["bot.mjs", url, table], folder)).toMatch(/^(Round \d: [\d,.]+ chips\n){3}$/);
  expect(await succeed(bin, ["audit"], folder)).toContain("3 paid slips");

  const root = join(folder, "node_modules/baccarat-table");
  expect(deadLinksIn(root)).toEqual([]);
  const site = await startSite(url, { root });
  await site.signIn("Ann");
  await site.ask("Ann", "/transfers", { id: "1", points: "12.34", way: "in" });
  expect(await site.reconcile()).toMatchObject([{ points: 98_766, atTable: 1_234, difference: 0 }]);
  if (PYTHON) expect((await runBot(url, table, { root })).stdout).toMatch(/^(Round \d+: [\d,.]+ chips\n){3}$/);

  writeFileSync(join(folder, "use.ts"), TYPED_USE);
  await succeed(
    join(ROOT, "node_modules/.bin/tsc"),
    ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"],
    folder,
  );
});
