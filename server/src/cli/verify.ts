import { readFile } from "node:fs/promises";
import { type ErrorBody, explainShoeFault, type ShoeRecord, verifyShoe } from "@baccarat/shared";
import { Command } from "commander";
import { Failure } from "../failure.ts";

const FETCH_TIMEOUT_MS = 15_000;

async function download(url: string): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (response.ok) return response.text();
  const body = (await response.json().catch(() => null)) as { error?: ErrorBody } | null;
  throw new Error(`the server answered ${response.status} (${body?.error?.message ?? response.statusText})`);
}

async function readText(source: string): Promise<string> {
  try {
    return /^https?:\/\//i.test(source) ? await download(source) : new TextDecoder().decode(await readFile(source));
  } catch (error) {
    // fetch keeps the reason for a failed connection in `cause`.
    const { message, cause } = error as Error & { cause?: Error };
    throw new Failure(`cannot read ${source}: ${cause?.message || message}`);
  }
}

async function readRecord(source: string): Promise<ShoeRecord> {
  const text = await readText(source);
  // Loaded here, so that the other commands start without zod.
  const { parse, shoeRecord } = await import("@baccarat/shared/schemas");
  try {
    return parse(shoeRecord, JSON.parse(text));
  } catch (error) {
    const problem = error instanceof SyntaxError ? "it is not JSON" : (error as Error).message;
    throw new Failure(`${source} is not a shoe's record, as /api/tables/:id/shoes/:n gives one: ${problem}`);
  }
}

function report(record: ShoeRecord): string {
  const voids = record.rounds.filter(({ winner }) => winner === null).length;
  const ending = record.endedBy === "cutCard" ? "cut card" : record.endedBy;
  return [
    `Shoe ${record.number} of table ${JSON.stringify(record.table)} holds.`,
    `Seed commitment:   ${record.seedCommitment}`,
    `Order commitment:  ${record.orderCommitment ?? "none; the shoe ended before its shuffle"}`,
    `Players' cuts:     ${record.cuts.length}`,
    `Rounds recomputed: ${record.rounds.length}${voids > 0 ? ` (${voids} void)` : ""}`,
    `Ended by:          the ${ending}`,
  ].join("\n");
}

export function verifyCommand(): Command {
  return new Command("verify")
    .description("recompute a finished shoe from its seed, and exit with 0 only if its record holds")
    .argument("<file-or-url>", "the record, as /api/tables/:id/shoes/:n gives it")
    .action(async (source: string) => {
      const record = await readRecord(source);
      const verdict = verifyShoe(record);
      if (!verdict.ok) throw new Failure(`shoe ${record.number} is not verified. ${explainShoeFault(verdict)}`);
      console.log(report(record));
    });
}
