#!/usr/bin/env node
import { Command } from "commander";
import { dealCommand } from "./deal.ts";
import { exitOnFailure } from "./exit.ts";
import { oddsCommand } from "./odds.ts";
import { roadsCommand } from "./roads.ts";
import { verifyCommand } from "./verify.ts";

const program = new Command("baccarat").description("A live baccarat table for play chips");
program.addCommand(dealCommand());
program.addCommand(oddsCommand());
program.addCommand(roadsCommand());
program.addCommand(verifyCommand());

await program.parseAsync().catch(exitOnFailure);
