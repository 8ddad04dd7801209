import type { ShoeRecord } from "@baccarat/shared";
import type { Command } from "commander";
import { withStore } from "../store/open.ts";
import { safelyQuoted, shareLines } from "./share-lines.ts";
import { storeCommand, storeLocationOf } from "./store-options.ts";

function listRounds(shoe: ShoeRecord): void {
  const lines = shareLines(shoe);
  if (lines.length > 0)
    console.log([`Shoe ${shoe.number} of table ${safelyQuoted(shoe.table)}`, ...lines].join("\n  "));
}

async function runAudit(options: { rounds?: true }, command: Command): Promise<void> {
  const { audit } = await import("../rooms/audit/audit.ts");
  const { accounts, entries, rounds, slips, shoes, drawn, problems, problemCount } = await withStore(
    storeLocationOf(command),
    "read",
    (store) => audit(store, options.rounds && listRounds),
  );
  console.log(
    `Checked ${accounts} accounts, ${entries} ledger entries, ${rounds} rounds, ${slips} paid slips and ${shoes} finished shoes.`,
  );
  if (Object.values(drawn).some(Boolean)) {
    console.log(
      `Rounds drawn with guests' shares: ${drawn.withGuests}. With the server's alone: ${drawn.serverAlone}. With a share left out: ${drawn.leftOut}.`,
    );
  }
  for (const problem of problems) console.error(problem);
  if (problemCount === 0) console.log("All agree.");
  else {
    console.error(`The audit failed, with ${problemCount} ${problemCount === 1 ? "problem" : "problems"}.`);
    process.exitCode = 1;
  }
}

export const auditCommand = storeCommand("audit")
  .description("recompute every balance, payout and virtual card")
  .option("--rounds", "list whose shares each virtual round had")
  .action(runAudit);
