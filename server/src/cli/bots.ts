import { Refusal } from "@baccarat/shared";
import { Command } from "commander";
import type { BotOrder } from "../bots/bots.ts";
import { Failure } from "../failure.ts";
import { address, wholeNumber } from "./arguments.ts";
import { onStopSignal } from "./exit.ts";

async function runBots(order: BotOrder): Promise<void> {
  const { seatBots, dismissBots } = await import("../bots/bots.ts");
  const bots = await seatBots(order).catch((error: unknown) => {
    const isAway = error instanceof Refusal && error.error.code === "unavailable";
    throw isAway ? new Failure(`No server answers at ${order.url}`) : error;
  });
  if (bots.length === 0) throw new Failure("There is no free seat for a bot");
  onStopSignal(() => dismissBots(bots));
  console.log(`Seated ${bots.length} ${bots.length === 1 ? "bot" : "bots"}. Ctrl+C frees their seats.`);
}

export const botsCommand = new Command("bots")
  .description("seat simulated players, labelled as bots")
  .option("--url <url>", "the server", address, "http://127.0.0.1:3000")
  .option("--table <id>", "one table, in place of every table in the lobby")
  .option("--count <n>", "bots for each table, as far as there are seats", wholeNumber(1, 10_000), 4)
  .action(runBots);
