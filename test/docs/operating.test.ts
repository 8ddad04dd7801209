import { afterEach, expect, it, vi } from "vitest";
import { serveCommand } from "../../server/src/cli/serve.ts";
import { Allowance } from "../../server/src/costs/allowance.ts";
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, MAX_TABLES_A_SOCKET, rateLimits } from "../../server/src/limits.ts";
import { formatNumber, MAX_GUESTS_BY_CARD, MAX_LOGO_BYTES, MAX_OFFER_BYTES } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { code, expectTable, readDoc } from "./generated.ts";

afterEach(async () => {
  vi.useRealTimers();
  await cleanUp();
});

it("lists the metrics that a server gives", async () => {
  const text = await (await embedServer()).admin("GET", "/metrics");
  const rows = [...text.matchAll(/^# HELP (\w+) (.*)\n# TYPE \w+ (\w+)/gm)].map(([, name, help, type]) => [
    code(name),
    type,
    help,
  ]);
  expect(rows.length).toBeGreaterThan(5);
  expectTable("operating.md", "metrics", ["Metric", "Type", "Measures"], rows);
});

const defaultLimits = () => rateLimits(serveCommand.getOptionValue("rateLimit"));
const PERIODS = { 1: "a second", 60: "a minute", 3600: "an hour", 86400: "a day" };

// Each allowance is used up with the clock stopped, so that its refusal names its whole period.
it("lists the default rate limits", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const limits = defaultLimits();
  const allowances = [limits, limits.costs].flatMap(Object.values).filter((each) => each instanceof Allowance);
  const rows = [];
  for (const allowance of allowances) {
    for (let used = 0; used < allowance.size; used++) await allowance.spend("key");
    const { kind, what, seconds } = await allowance.spend("key").catch(({ error }) => error.details);
    rows.push([code(kind), `${formatNumber(allowance.size)} ${what} ${PERIODS[seconds] ?? `in ${seconds} seconds`}`]);
  }
  expectTable("limits.md", "rates", ["`kind`", "Limit"], rows);
});

it("gives the sizes that the code has", () => {
  const { tablesARoom, commandsARound, chatLinesAFrame } = defaultLimits();
  const rows = readDoc("limits.md").matchAll(/^\| (.*?) +\| (.*?) +\|.*\|$/gm);
  expect(Object.fromEntries([...rows].map(([, what, limit]) => [what, limit]))).toMatchObject({
    "A socket message": `${MAX_MESSAGE_BYTES / 1024} KiB`,
    "An HTTP body": `${MAX_MESSAGE_BYTES / 1024} KiB`,
    "A video offer": `${MAX_OFFER_BYTES / 1024} KiB`,
    "A logo": `${MAX_LOGO_BYTES / 1024} KiB`,
    "A client's unread backlog": `${MAX_BACKLOG_BYTES / 1024} KiB`,
    "Tables for a connection": `${MAX_TABLES_A_SOCKET}`,
    "Open tables in a private room †": `${tablesARoom}`,
    "Guests in a room that makes entry cards": formatNumber(MAX_GUESTS_BY_CARD),
    "A player's commands in a round †": formatNumber(commandsARound),
    "Chat at a table †": `${chatLinesAFrame} lines a frame`,
  });
});
