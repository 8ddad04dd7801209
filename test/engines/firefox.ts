import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../scripts/programs.js";
import { tempDir } from "../support/processes.ts";
import { startSession } from "./webdriver.ts";

export const GECKODRIVER = findProgram("geckodriver");
export const FIREFOX = findProgram("firefox");
export const OLDEST_FIREFOX = findProgram("oldest-firefox");

const PREFS = {
  "intl.accept_languages": "en-GB",
  "toolkit.legacyUserProfileCustomizations.stylesheets": true,
  // A phone's scroll bars take no room.
  "widget.gtk.overlay-scrollbars.enabled": true,
  // With no graphics card, every frame is costly.
  "layout.frame_rate": 10,
  // Processes and services that would start beside the pages, and never be used.
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtab.preload": false,
  "browser.newtabpage.enabled": false,
  "browser.startup.homepage.abouthome_cache.enabled": false,
  "browser.translations.enable": false,
  "browser.ml.enable": false,
  "extensions.webextensions.remote": false,
  "places.history.enabled": false,
  // Each of these would go round the proxy.
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.connectivity-service.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
};

/** Firefox's toolbars keep a window wider than a phone. */
function profileWithoutToolbars() {
  const profile = tempDir();
  mkdirSync(join(profile, "chrome"));
  const style =
    ":root, #navigator-toolbox { min-width: 0 !important } #navigator-toolbox { visibility: collapse; width: 0 }";
  writeFileSync(join(profile, "chrome/userChrome.css"), style);
  return profile;
}

export function startFirefox(binary, proxy) {
  return startSession(GECKODRIVER, {
    // Port 0 takes any that is free, so that several can run at once.
    args: ["--websocket-port=0"],
    env: { MOZ_HEADLESS_WIDTH: "2560", MOZ_HEADLESS_HEIGHT: "1440", MOZ_CRASHREPORTER_DISABLE: "1" },
    capabilities: {
      proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy },
      "moz:firefoxOptions": { binary, args: ["-headless", "-profile", profileWithoutToolbars()], prefs: PREFS },
    },
  });
}
