#!/usr/bin/env node
import { fork } from "node:child_process";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

// The `baccarat` command. Node gives the garbage collector four threads, which on a small machine take every core from
// the tables. Only a flag at Node's start fits them to the machine, and BusyBox's `env` cannot pass one from the line
// above, so a server starts Node again.

const POOL_SIZE = "--v8-pool-size";
const IS_WINDOWS = process.platform === "win32";

const script = fileURLToPath(import.meta.url);
const args = process.argv.slice(2);
const execArgv = [`${POOL_SIZE}=0`, ...process.execArgv];

/** From Node 22.15 on. It keeps the process's id. */
const { execve } = process as { execve?: (file: string, args: string[], env: NodeJS.ProcessEnv) => never };

function runAsChild(): void {
  const child = fork(script, args, { execArgv });
  // Windows sends Ctrl+C to both processes, and would take a signal from here as an order to kill.
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => IS_WINDOWS || child.kill(signal));
  child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}

/** So that a parent which is killed leaves no server behind. */
function stopWithParent(): void {
  const stop = (): boolean => process.kill(process.pid, "SIGTERM");
  if (process.connected === false) stop();
  process.once("disconnect", stop).channel?.unref();
}

const isPoolChosen = [...process.execArgv, process.env.NODE_OPTIONS].join().includes(POOL_SIZE);
// A process manager's channel would not outlast a new start.
if (args[0] !== "serve" || isPoolChosen || process.channel) {
  stopWithParent();
  await import("./main.ts");
} else if (execve && !IS_WINDOWS) {
  execve(process.execPath, [process.execPath, ...execArgv, script, ...args], process.env);
} else runAsChild();
