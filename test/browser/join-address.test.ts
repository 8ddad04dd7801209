import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ON_TWO_NETWORKS } from "../support/other-machines.ts";
import { startServer } from "../support/server.ts";
import { expectAccessible, photograph, sees, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a server on two networks", () => {
  const casino = useCasino({ start: () => startServer({ nodeArgs: ON_TWO_NETWORKS, args: ["--host", "0.0.0.0"] }) });

  it("guesses Wi-Fi for its links, and lets the host pick the other", async () => {
    const { server } = casino;
    const wall = await casino.visit("/tables/mini/display", { isSecure: true });
    await sees(wall, ".display", "198.51.100.20");
    const host = await casino.visit(`/admin#key=${server.adminKey}`, { isSecure: true });
    const choice = host.getByLabel("Address in links and QR codes");
    const wired = `http://192.0.2.8:${server.port}`;
    await choice.selectOption(wired);
    await expect.poll(async () => (await server.ok("GET", "/api/info")).publicUrl).toBe(wired);
    await Promise.all([host.reload(), wall.reload()]);
    await expect.poll(() => choice.inputValue()).toBe(wired);
    await sees(wall, ".display", "192.0.2.8");
    await photograph(host, "host-address");
    await expectAccessible(host);
    const elsewhere = { bearer: server.adminKey, body: { url: "http://example.com" } };
    expect((await server.call("PUT", "/api/admin/reach", elsewhere)).status).toBe(400);
  });
});
