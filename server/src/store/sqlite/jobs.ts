import type { CommitResult, StoreUnavailable } from "../store.ts";
import { applyChange, type Change } from "./commit.ts";
import type { SqliteFile } from "./file.ts";
import type { Write } from "./sql.ts";

export type Job = { prefix: string; change: Change } | { writes: Write[] };

export type JobResult = CommitResult | { outcome: "failed"; message: string };

function runJob(file: SqliteFile, job: Job): CommitResult {
  if ("change" in job) return applyChange(file, job.prefix, job.change);
  file.write(job.writes);
  return { outcome: "done", accounts: new Map() };
}

/** In order, and with one sync for them all. A job that fails takes no other with it. */
export function runJobs(file: SqliteFile, jobs: Job[]): JobResult[] {
  let running: number | null = null;
  try {
    return file.transact(() => {
      const results = jobs.map((job, index) => {
        running = index;
        return runJob(file, job);
      });
      running = null;
      return results;
    });
  } catch (error) {
    const failed = { outcome: "failed", message: ((error as StoreUnavailable).cause as Error).message } as const;
    if (running === null || jobs.length === 1) return jobs.map(() => failed);
    return runJobs(file, jobs.toSpliced(running, 1)).toSpliced(running, 0, failed);
  }
}
