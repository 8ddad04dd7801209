import { Refusal } from "@baccarat/shared";
import { Failure } from "../failure.ts";

/** Ends the process with one line for a fault of input or of the machine. A bug keeps its stack trace. */
export function exitOnFailure(error: unknown): never {
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!(error instanceof Failure || error instanceof Refusal || isSystemError)) throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}
