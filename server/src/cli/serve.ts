import { fileURLToPath } from "node:url";
import { ROOM_OPENERS } from "@baccarat/shared";
import { Command, Option } from "commander";
import { Failure } from "../failure.ts";
import type { RunningServer, ServerOptions } from "../server.ts";
import { days, publicUrl, wholeNumber } from "./arguments.ts";
import { onStopSignal } from "./exit.ts";
import { STORE_OPTIONS, storeLocationOf } from "./store-options.ts";
import { VIDEO_OPTIONS, videoOptionsOf } from "./video-options.ts";

const DEFAULT_COMMANDS_A_SECOND = 40;

/** Any other flag goes to the server as Commander gives it. */
interface ServeOptions
  extends Pick<ServerOptions, "port" | "host" | "rateLimit" | "rooms" | "embedding" | "publicUrl"> {
  trustProxy?: string;
  bots: number;
}

function adminKeyFromEnvironment(): string | undefined {
  const key = process.env.BACCARAT_ADMIN_KEY?.trim();
  if (key && !/^[ -~]+$/.test(key))
    throw new Failure("BACCARAT_ADMIN_KEY must be plain ASCII, since it travels in a header");
  return key;
}

/** Keys go after the `#`, which a browser never sends. */
function banner({ localUrl, publicUrl, keptAdminKey, dealerTable }: RunningServer, givenUrl?: string): string {
  const base = givenUrl ?? localUrl;
  const key = keptAdminKey ? `#key=${keptAdminKey}` : "";
  const links = [
    ["Lobby", `${base}/`],
    ["For guests", publicUrl && publicUrl !== base && `${publicUrl}/`],
    ["Dealer console", dealerTable && `${base}/tables/${dealerTable}/dealer${key}`],
    ["Host's page", `${base}/admin${key}`],
    ["Admin key", keptAdminKey],
  ] as const;
  const lines = links.flatMap(([label, link]) => (link ? [`  ${label.padEnd(16)}${link}`] : []));
  return `\nBaccarat Table is running. Chips are play money.\n\n${lines.join("\n")}\n`;
}

async function serve(options: ServeOptions, command: Command): Promise<void> {
  const [{ startServer }, { pino }] = await Promise.all([import("../server.ts"), import("pino")]);
  const server = await startServer({
    ...options,
    ...storeLocationOf(command),
    trustProxy: options.trustProxy?.split(/[\s,]+/).filter(Boolean) ?? [],
    ...videoOptionsOf(command),
    serveArguments: command.parent?.args.slice(1) ?? [],
    adminKey: adminKeyFromEnvironment(),
    // This file is bundled into dist/node.
    webRoot: fileURLToPath(new URL("../web", import.meta.url)),
    writerScript: new URL("./sqlite-writer.js", import.meta.url),
    // On stderr, apart from the banner and its key.
    log: pino({ base: null }, process.stderr),
  });
  let dismiss = async (): Promise<void> => {};
  onStopSignal(() => dismiss().then(server.stop));
  console.log(banner(server, options.publicUrl));
  if (options.bots === 0) return;
  const { seatBots, dismissBots } = await import("../bots/bots.ts");
  const bots = await seatBots({ url: server.localUrl, count: options.bots });
  dismiss = () => dismissBots(bots);
}

const OPTIONS = [
  new Option("--port <n>", "0 takes any free port").env("PORT").default(3000).argParser(wholeNumber(0, 65_535)),
  new Option("--host <address>", "0.0.0.0 lets other devices in").env("BACCARAT_HOST").default("127.0.0.1"),
  ...STORE_OPTIONS,
  new Option(
    "--redis-replicas <n>",
    "replicas that must hold a commit before it is acknowledged (default: the most that its primary has had)",
  )
    .env("BACCARAT_REDIS_REPLICAS")
    .argParser(wholeNumber(0, 9)),
  ...VIDEO_OPTIONS,
  new Option("--rate-limit <n>", "commands a second for each connection; 0 lifts all rate limits and caps")
    .env("BACCARAT_RATE_LIMIT")
    .default(DEFAULT_COMMANDS_A_SECOND)
    .argParser(wholeNumber(0, 1_000_000)),
  new Option("--rooms <who>", "who may open a room").env("BACCARAT_ROOMS").choices(ROOM_OPENERS).default("anyone"),
  new Option("--embedding <who>", "whose rooms may have origins, members and points")
    .env("BACCARAT_EMBEDDING")
    .choices(ROOM_OPENERS)
    .default("anyone"),
  new Option("--trust-proxy <addresses>", "proxies whose X-Forwarded-For is believed").env("BACCARAT_TRUST_PROXY"),
  new Option("--public-url <url>", "the address in join links and QR codes; it may have a path")
    .env("BACCARAT_PUBLIC_URL")
    .argParser(publicUrl),
  new Option("--keep-days <n>", "drop rounds, history and ledger lines older than this; balances stay")
    .env("BACCARAT_KEEP_DAYS")
    .argParser(days),
  new Option("--delete-idle-rooms <days>", "delete rooms that guests opened, after this long unused")
    .env("BACCARAT_DELETE_IDLE_ROOMS")
    .argParser(days),
  new Option("--bots <n>", "seat this many bots at each table")
    .env("BACCARAT_BOTS")
    .default(0)
    .argParser(wholeNumber(0, 200)),
];

export const serveCommand = new Command("serve")
  .description("run a server")
  .addHelpText("after", "\nBACCARAT_ADMIN_KEY sets the admin key. Without it one is generated, kept and printed.")
  .action(serve);
for (const option of OPTIONS) serveCommand.addOption(option);
