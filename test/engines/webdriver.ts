// The little of the W3C WebDriver protocol that these tests need. selenium-webdriver asks for Node 22.
import { vi } from "vitest";
import { freePort, launch, onCleanUp, tempDir } from "../support/processes.ts";

const ANSWER_MS = 60_000;

/** Tries until the work stops throwing. */
export const eventually = (work) => vi.waitFor(work, { timeout: 20_000, interval: 100 });

async function call(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { "content-type": "application/json" },
    body: method === "POST" ? JSON.stringify(body ?? {}) : null,
    signal: AbortSignal.timeout(ANSWER_MS),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** Keeps a browser's caches and scraps in a folder that is removed, and keeps it from starting a desktop's services. */
function privateEnv() {
  const dir = tempDir();
  const folders = ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"];
  return {
    ...Object.fromEntries(folders.map((name) => [name, dir])),
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
  };
}

/** Starts a driver and its browser. Answers `send(method, path, body)`, for paths under the session. */
export async function startSession(driver, { args = [], env, capabilities }) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // In a process group of its own, since a browser that hangs would outlive its driver.
  const { child } = launch(driver, [`--port=${port}`, ...args], { env: { ...privateEnv(), ...env }, detached: true });
  onCleanUp(() => child.exitCode ?? process.kill(-child.pid, "SIGKILL"));
  await eventually(() => call("GET", `${url}/status`));
  const { sessionId } = await call("POST", `${url}/session`, { capabilities: { alwaysMatch: capabilities } });
  const send = (method, path, body) => call(method, `${url}/session/${sessionId}${path}`, body);
  onCleanUp(() => send("DELETE", "").catch(() => {}));
  return send;
}

/** Answers a function that gives the `send` of one more window of a session. Use one window at a time. */
export function windowsOf(send) {
  let inUse = null;
  return async () => {
    const handle = inUse
      ? (await send("POST", "/window/new", { type: "window" })).handle
      : await send("GET", "/window");
    inUse ??= handle;
    return async (...command) => {
      if (inUse !== handle) await send("POST", "/window", { handle });
      inUse = handle;
      return send(...command);
    };
  };
}
