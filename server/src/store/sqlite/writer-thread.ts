import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import { SqliteFile } from "./file.ts";
import { type Job, runJobs } from "./jobs.ts";

// The other end of `Writer`. Whatever arrives during one sync shares the next.

/** Bounds how long the first of a group waits, and what one that fails makes the others do again. */
const JOBS_A_SYNC = 100;

const port = parentPort as MessagePort;
const file = SqliteFile.forWriting(workerData as string);

port.on("message", (first: Job) => {
  const jobs = [first];
  while (jobs.length < JOBS_A_SYNC) {
    const next = receiveMessageOnPort(port);
    if (!next) break;
    jobs.push(next.message as Job);
  }
  port.postMessage(runJobs(file, jobs));
});
