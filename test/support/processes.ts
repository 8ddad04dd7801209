import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/node/baccarat.js");

const cleanups = [];

/** Registers work for `cleanUp`, which does the newest first. */
export function onCleanUp(work) {
  cleanups.push(work);
}

/** Ends every process, socket and folder that the helpers have made. Call it in `afterEach` or `afterAll`. */
export async function cleanUp() {
  while (cleanups.length > 0) await cleanups.pop()();
}

export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), "baccarat-test-"));
  onCleanUp(() => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  return dir;
}

// Below those that the system gives to other sockets, one of which could take a port before its server has started.
const PORTS_A_WORKER = 1_000;
const FIRST_PORT = 11_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 20) * PORTS_A_WORKER;
let portsTried = process.pid * 97;

export async function freePort() {
  for (let tries = 0; tries < PORTS_A_WORKER; tries++) {
    const port = FIRST_PORT + (portsTried++ % PORTS_A_WORKER);
    const probe = createServer().listen(port, "127.0.0.1");
    if (!(await once(probe, "listening").catch(() => false))) continue;
    await new Promise((resolve) => probe.close(resolve));
    return port;
  }
  throw new Error(`No port from ${FIRST_PORT} up is free.`);
}

/** The environment less the product's own settings, so that a developer's real store is never touched. */
function cleanEnv() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(BACCARAT_|REDIS_URL$|PORT$)/.test(name)),
  );
}

export function launch(command, args, { env = {}, ...options } = {}) {
  const child = spawn(command, args, { env: { ...cleanEnv(), ...env }, ...options });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const exited = once(child, "close").then(([code]) => code);
  const stop = (signal = "SIGKILL") => {
    child.kill(signal);
    return exited;
  };
  onCleanUp(stop);
  /** Resolves with the first match in the output, and rejects if the process ends without one. */
  const printed = (pattern, stream = "stdout") =>
    new Promise((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(output[stream]);
        if (!match) return;
        child[stream].off("data", check);
        resolve(match);
      };
      child[stream].on("data", check);
      check();
      exited.then((code) => reject(new Error(`${command} ended with ${code}:\n${output.stdout}${output.stderr}`)));
    });
  return { child, output, exited, stop, printed };
}

/** A test's process lives for seconds, so only really hot code repays being optimised. Benchmarks run Node as users do. */
const NODE_FLAGS = process.env.VITEST ? ["--min-semi-space-size=16"] : [];
// Later Nodes refuse this one.
if (process.env.VITEST && process.version.startsWith("v20.")) NODE_FLAGS.push("--interrupt-budget=1500000");

export function launchNode(args, { env, ...options } = {}) {
  // It reaches only loopback, and reading a machine's extra certificates can take longer than starting Node.
  return launch(process.execPath, [...NODE_FLAGS, ...args], { env: { NODE_EXTRA_CA_CERTS: "", ...env }, ...options });
}

async function toItsEnd({ child, output, exited }, input = "") {
  child.stdin.on("error", () => {}).end(input);
  return { code: await exited, ...output };
}

/** Runs a command to its end. */
export function run(command, args, { input, ...options } = {}) {
  return toItsEnd(launch(command, args, options), input);
}

/** Runs the built `baccarat`, or another `bin`, to its end. */
export function baccarat(args, { bin = BIN, input, ...options } = {}) {
  return toItsEnd(launchNode([bin, ...args], options), input);
}
