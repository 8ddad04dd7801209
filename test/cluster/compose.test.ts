import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, it } from "vitest";
import { parse } from "yaml";
import { createPlayer, TableConnection } from "../../client/src/connection/public.ts";
import { findProgram } from "../../scripts/programs.js";
import { visit } from "../browser/table-driver.ts";
import { CHROMIUM, INSECURE_HOST, workersBrowser } from "../support/browser.ts";
import { cleanUp, freePort, launch, launchNode, onCleanUp, ROOT, run, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { eventually } from "../support/stock-client.ts";
import { MEDIAMTX, seesMovingPicture, startMediaServer } from "../support/video.ts";

const NGINX = findProgram("nginx");
const CADDY = findProgram("caddy");
const KEY = "a-key-for-the-compose-test";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const { services } = parse(read("docker-compose.yml"));
const [, ...entrypoint] = JSON.parse(/^ENTRYPOINT (.*)/m.exec(read("Dockerfile"))[1]);

afterEach(cleanUp);

it("publishes only the proxies and the picture, checks every service's health, has no default secret, and does not run as root", () => {
  expect(Object.entries(services).flatMap(([name, { ports }]) => (ports ? [[name, ...ports]] : []))).toEqual([
    ["proxy", expect.stringMatching(/^\$\{BACCARAT_HOST:-127\.0\.0\.1\}:8080:8080$/)],
    ["https", "80:80", "443:443"],
    ["mediamtx", "8189:8189/udp", "8189:8189/tcp"],
  ]);
  expect(Object.keys(services).filter((name) => !services[name].healthcheck)).toEqual([]);
  expect(services.node1.environment.BACCARAT_ADMIN_KEY).toMatch(/^\$\{BACCARAT_ADMIN_KEY:\?/);
  expect(read("Dockerfile")).toMatch(/^USER node$/m);
});

it("gives Redis time to read its data, and the nodes time to upgrade it, before the proxy gives up on them", () => {
  const awaited = Object.values(services).flatMap(({ depends_on = {} }) =>
    Object.keys(depends_on).filter((name) => depends_on[name].condition === "service_healthy"),
  );
  expect(Object.fromEntries(awaited.map((name) => [name, services[name].healthcheck.start_period]))).toEqual({
    redis: "1h",
    node1: "1h",
    node2: "1h",
  });
});

it("keeps the store on a volume, in the image and in Redis", () => {
  const [, folder] = /BACCARAT_DATA=(\S+)/.exec(read("Dockerfile"));
  expect(read("Dockerfile")).toContain(`\nVOLUME ${folder}\n`);
  expect(services.redis.volumes).toEqual(["redis-data:/data"]);
  expect(services.redis.command.join(" ")).toContain(
    "--appendonly yes --appendfsync always --maxmemory-policy noeviction",
  );
});

const withNodes = (config, nodes) =>
  config.replace(/node(\d):3000/g, (_, number) => `127.0.0.1:${nodes[number - 1].port}`);

async function startNginx(nodes) {
  const [folder, port] = [tempDir(), await freePort()];
  const config = withNodes(read("deploy/nginx.conf"), nodes)
    .replaceAll("/tmp/", `${folder}/`)
    // A child's stderr is a socket here, which cannot be opened by name.
    .replace("/dev/stderr", `${folder}/log`)
    .replace("listen 8080", `listen 127.0.0.1:${port}`);
  writeFileSync(join(folder, "nginx.conf"), config);
  writeFileSync(join(folder, "log"), "");
  const { output } = launch(NGINX, [
    "-e",
    "stderr",
    "-c",
    join(folder, "nginx.conf"),
    "-g",
    "daemon off; master_process off;",
  ]);
  return { url: `http://127.0.0.1:${port}`, log: () => output.stderr + readFileSync(join(folder, "log"), "utf8") };
}

/** With a local certificate, unless `site` asks for plain HTTP. */
async function startCaddy(nodes, site) {
  const [folder, port, plainPort] = [tempDir(), await freePort(), await freePort()];
  const onLoopback = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"];
  const options = [...onLoopback, `https_port ${port}`, `http_port ${plainPort}`].join("\n");
  writeFileSync(
    join(folder, "Caddyfile"),
    withNodes(read("deploy/Caddyfile"), nodes).replace(/^\{\n/, `{\n${options}\n`),
  );
  const caddy = launch(CADDY, ["run", "--config", join(folder, "Caddyfile")], {
    env: { BACCARAT_DOMAIN: site, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder },
  });
  await caddy.printed(site.startsWith("http:") ? /server running/ : /certificate obtained successfully/, "stderr");
  return { port, url: `http://127.0.0.1:${plainPort}`, log: () => caddy.output.stderr };
}

it.for([
  ["nginx", NGINX, startNginx],
  ["Caddy", CADDY, (nodes) => startCaddy(nodes, "http://127.0.0.1")],
])("has %s log a failed request without its secrets or its room's code", async ([, program, start], { skip }) => {
  skip(!program);
  const { url, log } = await start([{ port: await freePort() }, { port: await freePort() }]);
  const headers = {
    authorization: "Bearer SECRET",
    cookie: "players=SECRET",
    "idempotency-key": "SECRET",
    referer: `${url}/r/SECRET`,
  };
  await eventually(async () =>
    expect([502, 503]).toContain((await fetch(`${url}/api/rooms/SECRET`, { headers })).status),
  );
  await eventually(() => expect(log()).toMatch(/answered 502|"status":50[23]|Connection refused/));
  expect(log()).not.toContain("SECRET");
});

/** The service's own command, health check and unset variables, with its address moved to loopback. */
async function startNode({ command, healthcheck, environment }, redis, env = {}) {
  const port = await freePort();
  const unset = Object.entries(environment).filter(([name, value]) => value === `\${${name}:-}`);
  const empty = Object.fromEntries(unset.map(([name]) => [name, ""]));
  const args = [...entrypoint, ...command.map((word) => word.replace("0.0.0.0", "127.0.0.1"))];
  const node = launchNode(args, {
    cwd: ROOT,
    env: { ...empty, PORT: port, REDIS_URL: redis.url, BACCARAT_ADMIN_KEY: KEY, ...env },
  });
  const check = healthcheck.test.slice(2).map((word) => word.replace("3000", port));
  await node.printed(/Lobby/);
  expect((await run(process.execPath, check)).code).toBe(0);
  return { ...node, port };
}

it.skipIf(!REDIS_SERVER || !NGINX)("plays through the proxy with no sticky sessions, as plain processes", async () => {
  const redis = await startRedis(services.redis.command.slice(1));
  const [, cli, ...ping] = services.redis.healthcheck.test;
  expect((await run(join(dirname(REDIS_SERVER), cli), ["-p", redis.port, ...ping])).code).toBe(0);
  const nodes = await Promise.all([services.node1, services.node2].map((service) => startNode(service, redis)));
  for (const { output } of nodes) expect(output.stderr).not.toContain('"level":40');

  const { url } = await startNginx(nodes);
  await eventually(async () => expect((await fetch(`${url}/healthz`)).status).toBe(200));

  const connect = async (options) => {
    const connection = new TableConnection({ url, table: "dealer", ...options });
    onCleanUp(() => connection.close());
    await connection.until();
    return connection;
  };
  const guests = await Promise.all(["Ann", "Bob"].map((name) => createPlayer(url, name)));
  const players = [];
  for (const { token } of guests) players.push(await connect({ role: "player", token }));
  const dealer = await connect({ role: "dealer", key: KEY });
  for (const node of nodes) {
    const metrics = await fetch(`http://127.0.0.1:${node.port}/metrics`, {
      headers: { authorization: `Bearer ${KEY}` },
    });
    expect(await metrics.text()).toMatch(/^baccarat_connections [12]$/m);
  }
  await dealer.advance();
  for (const player of players) {
    await player.until(({ phase }) => phase === "betting");
    expect((await player.bet({ banker: 1000 })).ok).toBe(true);
  }

  await nodes[0].stop("SIGTERM");
  while (!dealer.state.view.result) {
    const { step } = await dealer.until();
    await dealer.advance();
    await dealer.until((view) => view.step > step);
  }
  for (const player of players) {
    await player.until((view, you) => view.result && you.settlement);
    expect([player.state.view.hands, player.state.you.settlement.staked]).toEqual([dealer.state.view.hands, 1000]);
  }
});

it.skipIf(!REDIS_SERVER || !CADDY || !MEDIAMTX || !CHROMIUM).each(["media", "direct"])(
  "takes a bet and shows the camera by the %s route through Caddy, as plain processes with a local certificate",
  async (route) => {
    // A name, as the domain is in the Compose file.
    const [redis, media] = [await startRedis(), await startMediaServer("localhost")];
    const env = { BACCARAT_MEDIA_URL: route === "media" ? media.url : "" };
    const nodes = await Promise.all([services.node1, services.node2].map((service) => startNode(service, redis, env)));
    const { port } = await startCaddy(nodes, INSECURE_HOST);

    const [browser, origin] = [await workersBrowser(), `https://${INSECURE_HOST}:${port}`];
    onCleanUp(() => Promise.all(browser.contexts().map((context) => context.close())));
    const open = (path, more) =>
      visit(browser, `${origin}/tables/dealer${path}`, { ignoreHTTPSErrors: true, reducedMotion: "reduce", ...more });
    const dealer = await open(`/dealer#key=${KEY}`, { permissions: ["camera"] });
    await dealer.getByRole("button", { name: "Start camera" }).click();
    await dealer.locator('.big-button[aria-disabled="false"]').click();
    const phone = await open("", { guest: await createPlayer(`http://127.0.0.1:${nodes[0].port}`, "Ann") });
    await seesMovingPicture(phone);
    await phone.locator('.spot[data-bet="banker"]').click();
    const view = async () => (await fetch(`http://127.0.0.1:${nodes[1].port}/api/tables/dealer`)).json();
    await expect.poll(view).toMatchObject({ stakes: { bettors: 1 }, camera: { route } });

    await nodes[0].stop("SIGTERM");
    await phone.reload();
    await seesMovingPicture(phone);
  },
  180_000,
);
