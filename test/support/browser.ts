import { chromium } from "playwright-core";
import { findProgram } from "../../scripts/programs.js";
import { onCleanUp } from "./processes.ts";
import { TAKES_PICTURES } from "./screenshots.ts";

export const CHROMIUM = findProgram("chromium");

/** A name for 127.0.0.1 that browsers do not treat as a secure context, like a laptop on a home network. */
export const INSECURE_HOST = "table.test";

/** The same engine with no windows or toolbars, which in a whole Chromium are a third of a test's time. */
const SHELL = findProgram("chromium-shell");

/** Pages are laid out and take presses as ever, but are given no memory to draw pixels in. */
const UNDRAWN = [
  "--force-gpu-mem-available-mb=0",
  // A page lives a second or two, so only code that is really hot repays being optimised.
  "--js-flags=--invocation-count-for-maglev=20000 --invocation-count-for-turbofan=50000",
];

function start(isWhole, flags) {
  return chromium.launch({
    executablePath: (!isWhole && SHELL) || CHROMIUM,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      // With no graphics card, a full-rate camera and its viewers take both cores.
      "--use-fake-device-for-media-stream=fps=5",
      // The shell has no permissions to grant.
      ...(isWhole ? [] : ["--use-fake-ui-for-media-stream"]),
      "--allow-loopback-in-peer-connection",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      ...flags,
    ],
  });
}

/** `isWhole` is for permissions, and for measuring. */
export async function launchBrowser({ isWhole = false } = {}) {
  const browser = await start(isWhole, []);
  onCleanUp(() => browser.close());
  return browser;
}

let kept = null;

/** One for all of a worker's files, which ends with its pipe to the worker. It draws only when pictures are asked for. */
export async function workersBrowser() {
  if (!kept?.isConnected()) kept = await start(false, TAKES_PICTURES ? [] : UNDRAWN);
  return kept;
}
