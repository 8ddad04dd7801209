#!/usr/bin/env node
import { Command } from "commander";
import { exitOnFailure } from "./exit.ts";

const program = new Command("baccarat").description("A live baccarat table for play chips");

await program.parseAsync().catch(exitOnFailure);
