import { createReadStream } from "node:fs";
import {
  type ErrorBody,
  explainShoeFault,
  formatNumber,
  MERKLE_ALGORITHM,
  type ShoeRecord,
  tidyLine,
  unopenedIn,
  verifyShoe,
} from "@baccarat/shared";
import { Command } from "commander";
import { Failure } from "../failure.ts";
import { countJsonValues, readUpTo } from "./input.ts";
import { safelyQuoted, shareLines } from "./share-lines.ts";

const FETCH_TIMEOUT_MS = 15_000;
/** A shoe at a table of 10,000 has 25 to 100 MiB of slips. */
const LARGEST_RECORD_MIB = 128;
/** A server gives at most 5,000 rounds, which have 40,000. Memory goes by values, not by bytes: each wrong one costs a description of its fault. */
const MOST_VALUES = 100_000;

function reasonIn(text: string): string | undefined {
  try {
    return (JSON.parse(text) as { error: ErrorBody }).error.message;
  } catch {
    return undefined;
  }
}

async function download(url: string): Promise<string> {
  const { ok, status, statusText, body } = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (ok) return body ? readUpTo(LARGEST_RECORD_MIB, body) : "";
  const reason = body && (await readUpTo(1, body).then(reasonIn, () => undefined));
  throw new Error(`the server answered ${status} (${tidyLine(String(reason ?? statusText))})`);
}

async function readText(source: string): Promise<string> {
  try {
    return await (/^https?:\/\//i.test(source)
      ? download(source)
      : readUpTo(LARGEST_RECORD_MIB, createReadStream(source)));
  } catch (error) {
    // fetch keeps the reason for a failed connection in `cause`.
    const { message, cause } = error as Error & { cause?: Error };
    throw new Failure(`cannot read ${source}: ${cause?.message || message}`);
  }
}

async function readRecord(source: string): Promise<ShoeRecord> {
  const text = await readText(source);
  // Loaded here, so that the other commands start without zod.
  const { parse, shoeRecordFile } = await import("@baccarat/shared/contract");
  try {
    if (countJsonValues(text) > MOST_VALUES)
      throw new RangeError(`it is over the limit of ${formatNumber(MOST_VALUES)} values`);
    return parse(shoeRecordFile, JSON.parse(text));
  } catch (error) {
    const problem = error instanceof SyntaxError ? "it is not JSON" : tidyLine((error as Error).message);
    throw new Failure(`${source} is not a shoe's record, as /api/tables/:id/shoes/:n gives one: ${problem}`);
  }
}

function seedLines({ seedCommitment, orderCommitment, cuts = [] }: ShoeRecord): string[] {
  return [
    `Seed commitment:   ${seedCommitment}`,
    `Order commitment:  ${orderCommitment ?? "none; the shoe ended before its shuffle"}`,
    `Players' cuts:     ${cuts.length}`,
  ];
}

function drawLines(record: ShoeRecord): string[] {
  const inDoubt = record.rounds.filter(({ exchange }) => exchange && unopenedIn(exchange).length > 0).length;
  return [...shareLines(record), `Rounds with a share left out: ${inDoubt}`];
}

function report(record: ShoeRecord): string {
  const voids = record.rounds.filter(({ winner }) => winner === null).length;
  const ending = record.endedBy === "cutCard" ? "cut card" : record.endedBy;
  return [
    `Shoe ${record.number} of table ${safelyQuoted(record.table)} holds.`,
    ...(record.algorithm === MERKLE_ALGORITHM ? seedLines : drawLines)(record),
    `Rounds recomputed: ${record.rounds.length}${voids > 0 ? ` (${voids} void)` : ""}`,
    ending ? `Ended by:          the ${ending}` : "It is still in play.",
  ].join("\n");
}

export const verifyCommand = new Command("verify")
  .description("recompute a shoe's cards, say whose shares each round had, and exit with 0 only if its record holds")
  .argument("<file-or-url>", "the record, as /api/tables/:id/shoes/:n gives it")
  .action(async (source: string) => {
    const record = await readRecord(source);
    const verdict = verifyShoe(record);
    if (!verdict.ok) throw new Failure(`shoe ${record.number} is not verified. ${explainShoeFault(verdict)}`);
    console.log(report(record));
  });
