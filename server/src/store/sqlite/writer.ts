import { Worker } from "node:worker_threads";
import { type CommitResult, StoreUnavailable } from "../store.ts";
import type { SqliteFile } from "./file.ts";
import { type Job, type JobResult, runJobs } from "./jobs.ts";

/** Takes every write to the file, in order. With a thread of its own, tables go on playing while the disk syncs. */
export class Writer {
  hasFailed = false;
  #thread: Worker | null;
  readonly #waiting: ((result: JobResult) => void)[] = [];
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly file: SqliteFile,
    script?: URL,
  ) {
    // If the thread dies, its error ends the process, and a restart recovers as from any crash.
    this.#thread = script ? new Worker(script, { workerData: file.path, execArgv: [] }) : null;
    this.#thread?.on("message", (results: JobResult[]) => {
      for (const [index, resolve] of this.#waiting.splice(0, results.length).entries())
        resolve(results[index] as JobResult);
    });
  }

  async run(job: Job): Promise<CommitResult> {
    const result = this.#thread ? await this.#send(this.#thread, job) : (runJobs(this.file, [job])[0] as JobResult);
    // A refusal writes nothing, so it does not show that the disk is well.
    if (result.outcome === "done" || result.outcome === "failed") this.hasFailed = result.outcome === "failed";
    if (result.outcome === "failed") throw new StoreUnavailable(result.message);
    return result;
  }

  async close(): Promise<void> {
    while (this.#waiting.length > 0) await this.#last;
    const thread = this.#thread;
    this.#thread = null;
    await thread?.terminate();
  }

  #send(thread: Worker, job: Job): Promise<JobResult> {
    thread.postMessage(job);
    const result = new Promise<JobResult>((resolve) => this.#waiting.push(resolve));
    this.#last = result;
    return result;
  }
}
