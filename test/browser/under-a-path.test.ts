import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { createPlayer, TableConnection } from "../../client/src/connection/public.ts";
import { findProgram } from "../../scripts/programs.js";
import { CHROMIUM } from "../support/browser.ts";
import { embedServer } from "../support/embedded-server.ts";
import { NGINX, startNginx } from "../support/nginx.ts";
import { BIN, freePort, launch, launchNode, onCleanUp, ROOT, tempDir } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { offer, publisher } from "../support/video-offers.ts";
import { download } from "./staff-support.ts";
import { bet, openTable, press, ROUNDS, sees, useCasino, visit } from "./table-support.ts";

const CADDY = findProgram("caddy");
const BASE = "/baccarat";

/** The manual's own configuration, for this server. */
function documented(language, { port }) {
  const section = readFileSync(join(ROOT, "docs/deploying.md"), "utf8").split("## Under a path")[1];
  return section.split(`\`\`\`${language}\n`)[1].split("```")[0].replace("127.0.0.1:3000", `127.0.0.1:${port}`);
}

async function startCaddy(port, server) {
  const folder = tempDir();
  const site = documented("caddyfile", server).replace("club.example", `http://127.0.0.1:${port}`);
  writeFileSync(join(folder, "Caddyfile"), `{\nadmin off\ndefault_bind 127.0.0.1\n}\n${site}`);
  const env = { XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  await launch(CADDY, ["run", "--config", join(folder, "Caddyfile")], { env }).printed(/server running/, "stderr");
}

const PROXIES = {
  nginx: (port, server) => startNginx(port, documented("nginx", server), BASE),
  "nginx that strips it": (port, server) =>
    startNginx(port, documented("nginx", server).replace(`:${server.port};`, `:${server.port}/;`), BASE),
  caddy: startCaddy,
};

async function behind(proxy) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}${BASE}`;
  const server = await embedServer({ publicUrl: url, trustProxy: ["127.0.0.1"] });
  await PROXIES[proxy](port, server);
  return { server, url, origin: new URL(url).origin };
}

describe.skipIf(!CHROMIUM || !NGINX)("under a path", () => {
  const casino = useCasino({ start: async () => ({}) });

  it.each(["nginx", "nginx that strips it"])("the pages ask for nothing outside it, behind %s", async (proxy) => {
    const { server, url, origin } = await behind(proxy);
    const room = await openRoom(server, { origins: [origin] }, null);
    const logo = { method: "PUT", headers: { authorization: `Bearer ${room.hostKey}` } };
    await fetch(`${url}${room.route("/logo")}`, {
      ...logo,
      body: readFileSync(join(ROOT, "client/public/icon-192.png")),
    });
    const table = await openTable({ ...server, newTable: room.newTable });
    await table.openBetting();
    const strays = [];
    const prepare = (page) => {
      const check = (address) => address.replace(/^ws/, "http").startsWith(`${url}/`) || strays.push(address);
      page.context().on("request", (request) => request.url().startsWith("http") && check(request.url()));
      page.context().on("response", (response) => response.status() >= 400 && strays.push(response.url()));
      page.on("websocket", (socket) => check(socket.url()));
    };
    const options = { prepare, onFault: (fault) => strays.push(fault), reducedMotion: "reduce" };
    const page = await visit(casino.browser, `${url}/tables/${table.id}).`, options);
    const expectLinksInside = async () => {
      const links = await page.locator("a[href]").evaluateAll((all) => all.map(({ href }) => href));
      expect(links.length).toBeGreaterThan(0);
      expect(links.filter((link) => !link.startsWith(`${url}/`))).toEqual([]);
    };

    await page.locator(".name-form input").pressSequentially("Ann\n");
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win 95");
    await expect.poll(() => page.locator(".room-logo").evaluate((image) => image.naturalWidth)).toBe(192);
    await press(page, "Rules and odds");
    await sees(page, "dialog", "1.06%");
    await expectLinksInside();
    await page.keyboard.press("Escape");
    await press(page, "Menu");
    await press(page.locator("dialog"), "Invite friends");
    expect(await page.getByLabel("Join link", { exact: true }).inputValue()).toBe(`${url}/r/${room.id}`);
    expect((await page.context().cookies()).map(({ path }) => path)).toEqual([`${BASE}/api/kept-players`]);

    await page.goto(`${url}/r/${room.id}/host#key=${room.hostKey}`);
    expect(await download(page, "Download standings")).toContain("Ann");
    expect(await page.getByLabel("Two lines for your page").inputValue()).toContain(`src="${url}/embed.js"`);
    await expectLinksInside();
    await page.goto(`${url}/`);
    await page.getByLabel("Have a code?").pressSequentially(`${url}/tables/mini\n`);
    await page.waitForURL(`${url}/tables/mini`);
    await page.locator(".tray").waitFor();
    expect(strays).toEqual([]);

    // The proxy's own page stands in for the site.
    await page.goto(`${origin}/elsewhere`);
    await page.setContent(`<script src="${url}/embed.js"></script><baccarat-table table="${table.id}">`);
    await page.frameLocator("iframe").getByText("Banker wins").first().waitFor();
    await page.goto(`${server.url}/tables/${table.id}/display`);
    await sees(page, ".call-headline", "Banker wins");
    await sees(page, ".display-invitation", `${url.replace("http://", "")}/r/`);
  });

  it.for(["nginx", "caddy"])("programs work behind %s as the manual sets it up", async (proxy, { skip }) => {
    skip(proxy === "caddy" && !CADDY);
    const { server, url, origin } = await behind(proxy);
    const room = await openRoom(server, {}, null);
    const headers = { authorization: `Bearer ${room.hostKey}` };
    const externalId = "org/7//a b";
    const path = room.route(`/members/${encodeURIComponent(externalId)}`);
    const member = await (await fetch(url + path, { method: "PUT", headers, body: '{"name": "Ann"}' })).json();
    expect((await room.host("GET", `/guests/${member.id}`)).externalId).toBe(externalId);

    const { token } = await createPlayer(`${url}/`, "Bob");
    const connection = new TableConnection({ url, table: "mini", role: "player", token });
    onCleanUp(() => connection.close());
    expect((await connection.until()).id).toBe("mini");

    const read = async (file) => (await fetch(`${url}/${file}`)).json();
    expect((await read("api/openapi.json")).servers).toEqual([{ url: BASE }]);
    expect((await read("api/asyncapi.json")).channels.socket.address).toBe(`${BASE}/socket.io/`);
    const { start_url: start, icons } = await read("manifest.webmanifest");
    for (const address of [start, icons[0].src])
      expect((await fetch(new URL(address, `${url}/manifest.webmanifest`))).status).toBe(200);
    expect(await (await fetch(url)).text()).toContain(`data-base="${BASE}"`);

    const { id: table, dealerKey: key } = await server.newTable({ mode: "dealer", shoe: "physical" });
    await publisher(server, { table, key });
    const session = (await offer({ url }, table, "whep", key)).headers.get("location");
    expect(session).toMatch(`${BASE}/api/tables/${table}/whep/`);
    expect((await fetch(origin + session, { method: "DELETE" })).ok).toBe(true);
    if (proxy === "nginx")
      await launchNode([BIN, "bots", "--url", url, "--table", "mini", "--count", "1"]).printed(/Seated 1/);
  });
});
