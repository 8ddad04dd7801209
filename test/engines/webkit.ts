import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../scripts/programs.js";
import { launch, onCleanUp, tempDir } from "../support/processes.ts";
import { startSession } from "./webdriver.ts";

export const WEBKIT_DRIVER = findProgram("webkit");
export const XVFB = findProgram("xvfb");

/** WebKitGTK has no headless mode. Each browser gets a screen of its own, so that none covers another. */
async function startScreen() {
  const xvfb = launch(XVFB, ["-displayfd", "1", "-screen", "0", "2048x1280x24", "-nolisten", "tcp"]);
  // Killed outright, it would leave its socket behind.
  onCleanUp(() => xvfb.stop("SIGTERM"));
  const [, number] = await xvfb.printed(/(\d+)\n/);
  return `:${number}`;
}

/** The browser's toolbar keeps its window wider than a phone. A desktop with no animations asks for reduced motion. */
function desktopConfig(isLively) {
  const config = tempDir();
  mkdirSync(join(config, "gtk-3.0"));
  writeFileSync(join(config, "gtk-3.0/gtk.css"), "* { min-width: 0; padding: 0; margin: 0 }");
  writeFileSync(join(config, "gtk-3.0/settings.ini"), `[Settings]\ngtk-enable-animations=${isLively}\n`);
  return config;
}

export async function startWebKit(proxy, { isLively = true } = {}) {
  return startSession(WEBKIT_DRIVER, {
    env: {
      DISPLAY: await startScreen(),
      GDK_BACKEND: "x11",
      XDG_CONFIG_HOME: desktopConfig(isLively),
      // Otherwise it paints through an emulated graphics card, at more cost.
      WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
    },
    capabilities: { proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy } },
  });
}
