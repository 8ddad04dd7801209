import type { Command } from "commander";
import { withStore } from "../store/open.ts";
import { storeCommand, storeLocationOf } from "./store-options.ts";

async function runAudit(_options: unknown, command: Command): Promise<void> {
  const { audit } = await import("../rooms/audit/audit.ts");
  const { accounts, entries, rounds, slips, shoes, problems, problemCount } = await withStore(
    storeLocationOf(command),
    "read",
    audit,
  );
  console.log(
    `Checked ${accounts} accounts, ${entries} ledger entries, ${rounds} rounds, ${slips} paid slips and ${shoes} finished shoes.`,
  );
  for (const problem of problems) console.error(problem);
  if (problemCount === 0) console.log("All agree.");
  else {
    console.error(`The audit failed, with ${problemCount} ${problemCount === 1 ? "problem" : "problems"}.`);
    process.exitCode = 1;
  }
}

export const auditCommand = storeCommand("audit").description("recompute every balance and payout").action(runAudit);
