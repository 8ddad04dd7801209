import { Command } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { auditCommand } from "./audit.ts";
import { botsCommand } from "./bots.ts";
import { dealCommand } from "./deal.ts";
import { exitOnFailure } from "./exit.ts";
import { exportCommand } from "./export.ts";
import { importCommand } from "./import.ts";
import { oddsCommand } from "./odds.ts";
import { roadsCommand } from "./roads.ts";
import { serveCommand } from "./serve.ts";
import { simulateCommand } from "./simulate.ts";
import { verifyCommand } from "./verify.ts";

const program = new Command("baccarat").description("A live baccarat table for play chips").version(manifest.version);
program.addCommand(serveCommand);
program.addCommand(dealCommand);
program.addCommand(oddsCommand);
program.addCommand(roadsCommand);
program.addCommand(simulateCommand);
program.addCommand(verifyCommand);
program.addCommand(auditCommand);
program.addCommand(botsCommand);
program.addCommand(exportCommand);
program.addCommand(importCommand);

// As when the output is piped to `head`.
process.stdout.on("error", exitOnFailure);
// A log on a full disk loses lines, and must not take the tables with it.
process.stderr.on("error", () => {});
await program.parseAsync().catch(exitOnFailure);
