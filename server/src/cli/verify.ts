import { createReadStream } from "node:fs";
import { type ErrorBody, explainShoeFault, type ShoeRecord, verifyShoe } from "@baccarat/shared";
import { Command } from "commander";
import { Failure } from "../failure.ts";
import { countJsonValues, readUpTo } from "./input.ts";

const FETCH_TIMEOUT_MS = 15_000;
/** A server gives at most 5,000 rounds. All void, with the longest reasons, they come to 26 MiB. */
const LARGEST_RECORD_MIB = 32;
/** Those rounds have 40,000. Memory goes by values, not by bytes: each wrong one costs a description of its fault. */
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
  throw new Error(`the server answered ${status} (${reason ?? statusText})`);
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
      throw new RangeError(`it is over the limit of ${MOST_VALUES.toLocaleString("en-US")} values`);
    return parse(shoeRecordFile, JSON.parse(text));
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

export const verifyCommand = new Command("verify")
  .description("recompute a finished shoe from its seed, and exit with 0 only if its record holds")
  .argument("<file-or-url>", "the record, as /api/tables/:id/shoes/:n gives it")
  .action(async (source: string) => {
    const record = await readRecord(source);
    const verdict = verifyShoe(record);
    if (!verdict.ok) throw new Failure(`shoe ${record.number} is not verified. ${explainShoeFault(verdict)}`);
    console.log(report(record));
  });
