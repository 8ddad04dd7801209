import { Command } from "commander";
import { withStore } from "../store/open.ts";
import { storeLocationOf, withStoreOptions } from "./store-options.ts";

const PROBLEMS_SHOWN = 50;

async function runAudit(_options: unknown, command: Command): Promise<void> {
  const { audit } = await import("../house/audit.ts");
  const { accounts, entries, rounds, slips, shoes, problems } = await withStore(
    storeLocationOf(command),
    "read",
    audit,
  );
  console.log(
    `Checked ${accounts} accounts, ${entries} ledger entries, ${rounds} rounds, ${slips} paid slips and ${shoes} finished shoes.`,
  );
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) console.error(problem);
  if (problems.length === 0) console.log("All agree.");
  else {
    console.error(`The audit failed, with ${problems.length} ${problems.length === 1 ? "problem" : "problems"}.`);
    process.exitCode = 1;
  }
}

export function auditCommand(): Command {
  return withStoreOptions(new Command("audit").description("recompute every balance and payout")).action(runAudit);
}
