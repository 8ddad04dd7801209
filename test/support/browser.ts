import { chromium } from "playwright-core";
import { findProgram } from "../../scripts/programs.js";
import { onCleanUp } from "./processes.ts";

export const CHROMIUM = findProgram("chromium");

/** A name for 127.0.0.1 that browsers do not treat as a secure context, like a laptop on a home network. */
export const INSECURE_HOST = "table.test";

/** The same engine with no windows or toolbars, which in a whole Chromium are a third of a test's time. */
const SHELL = findProgram("chromium-shell");

/** `isWhole` is for permissions, and for measuring. */
export async function launchBrowser({ isWhole = false } = {}) {
  const browser = await chromium.launch({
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
    ],
  });
  onCleanUp(() => browser.close());
  return browser;
}
