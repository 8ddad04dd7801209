// Loaded into a command with --import, to say at its end the most memory that it held.
import { writeSync } from "node:fs";

process.on("exit", () => writeSync(2, `\npeak KiB ${process.resourceUsage().maxRSS}\n`));
