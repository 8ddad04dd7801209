import { Refusal } from "@baccarat/shared";
import { Failure } from "../failure.ts";
import { StoreUnavailable } from "../store/store.ts";

/** Ends the process with one line for a fault of input or of the machine. A bug keeps its stack trace. */
export function exitOnFailure(error: unknown): never {
  const isSystemError = error instanceof Error && "syscall" in error;
  if (!(error instanceof Failure || error instanceof Refusal || error instanceof StoreUnavailable || isSystemError))
    throw error;
  console.error(`error: ${error.message}`);
  process.exit(1);
}

/** A store that is away must not keep the process from ending. */
const LONGEST_STOP_MS = 5_000;

/** Ends the process after `stop`. Later signals are ignored, since npm passes Ctrl+C on a second time. */
export function onStopSignal(stop: () => Promise<void>): void {
  void new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve)).then(async () => {
    setTimeout(() => process.exit(1), LONGEST_STOP_MS);
    await stop().catch(exitOnFailure);
    process.exit(0);
  });
}
