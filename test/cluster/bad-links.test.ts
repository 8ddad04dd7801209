import { once } from "node:events";
import { connect, createServer } from "node:net";
import { afterEach, expect, it } from "vitest";
import which from "which";
import { openStore } from "../../server/src/store/open.ts";
import { cleanUp, onCleanUp, run } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, START, seatPlayer } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

/** A relay in front of the test's own Redis. `onReply` decides when each chunk of a reply is passed on. */
async function relayTo(redis) {
  const relay = { links: [], onReply: (pass) => pass() };
  const server = createServer((near) => {
    const far = connect(redis.port, "127.0.0.1");
    const link = { isDead: false };
    relay.links.push(link);
    near.on("data", (chunk) => link.isDead || far.write(chunk)).on("error", () => {});
    far.on("data", (chunk) => link.isDead || relay.onReply(() => near.write(chunk))).on("error", () => {});
    onCleanUp(() => [near.destroy(), far.destroy()]);
  }).listen(0, "127.0.0.1");
  onCleanUp(() => void server.close());
  await once(server, "listening");
  return Object.assign(relay, { url: `redis://127.0.0.1:${server.address().port}` });
}

it.skipIf(!REDIS_SERVER)("replaces links to Redis that die without closing", async () => {
  const relay = await relayTo(await startRedis());
  const server = await startServer({ redis: relay.url });
  const ann = await seatPlayer(server, (await openWithDealer(server)).table);
  for (const link of relay.links) link.isDead = true;
  const slip = ann.command({ bets: { tie: 500 } });
  expect(codeOf(await ann.askOnce("bet:set", slip))).toBe("unavailable");
  expect(await ann.ask("bet:set", slip)).toMatchObject({ ok: true, balance: START - 500 });
  await ann.until(({ stakes }) => stakes.bettors === 1);
});

it.skipIf(!REDIS_SERVER)("hears a channel that is taken up again while Redis is still answering about it", async () => {
  const redis = await startRedis();
  const relay = await relayTo(redis);
  const store = await openStore({ redis: relay.url }, "write");
  onCleanUp(() => store.close());
  const [held, heard] = [[], []];
  relay.onReply = (pass) => held.push(pass);
  const first = store.messages.subscribe("news", () => {});
  await eventually(() => expect(held).not.toEqual([]));
  store.messages.unsubscribe("news");
  held.shift()();
  await first;
  const again = store.messages.subscribe("news", (message) => heard.push(message));
  relay.onReply = (pass) => pass();
  for (const pass of held) pass();
  await again;
  await store.messages.publish("news", "heard");
  await expect.poll(() => heard).toEqual(["heard"]);
});

it.skipIf(!which.sync("prlimit", { nothrow: true }))(
  "says that it is unavailable while its disk is full, and then goes on",
  async () => {
    const server = await startServer();
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    const limitFilesTo = (bytes) => run("prlimit", ["--pid", server.process.child.pid, `--fsize=${bytes}:`]);
    await limitFilesTo(1);
    const slip = ann.command({ bets: { tie: 500 } });
    expect(codeOf(await ann.askOnce("bet:set", slip))).toBe("unavailable");
    await eventually(() => expect(ann.heard("table:status").at(-1).available).toBe(false));
    expect((await server.call("GET", "/readyz")).status).toBe(503);
    await limitFilesTo("unlimited");
    expect(await ann.ask("bet:set", slip)).toMatchObject({ ok: true, balance: START - 500 });
    expect(server.process.output.stderr.match(/commit failed/g).length).toBeLessThan(5);
    await expectAuditToPass(server);
  },
);
