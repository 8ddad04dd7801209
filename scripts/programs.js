import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import which from "which";

/** Where a program from conda-forge is installed. */
export const condaPrefix = (name) => fileURLToPath(new URL(`../node_modules/.cache/${name}`, import.meta.url));

/** The programs that some suites need: where to look, and the packages of Debian's and conda-forge's that bring each. */
export const PROGRAMS = {
  chromium: {
    setting: "CHROMIUM_PATH",
    commands: ["chromium", "chromium-browser", "google-chrome"],
    apt: ["chromium"],
  },
  "chromium-shell": {
    setting: "CHROMIUM_SHELL_PATH",
    commands: ["chromium-headless-shell", "chrome-headless-shell"],
    apt: ["chromium-headless-shell"],
  },
  // Layouts are measured in a font as wide as a phone's. Linux otherwise falls back to the much wider DejaVu.
  "liberation-font": {
    setting: "FC_LIST_PATH",
    commands: ["fc-list"],
    apt: ["fontconfig", "fonts-liberation"],
    probe: ["--quiet", "Liberation Sans"],
  },
  python: { setting: "PYTHON_PATH", commands: ["python3"], apt: ["python3"] },
  redis: { setting: "REDIS_SERVER_PATH", commands: ["redis-server"], apt: ["redis-server"] },
  nginx: { setting: "NGINX_PATH", commands: ["nginx", "/usr/sbin/nginx"], apt: ["nginx-light"] },
  mediamtx: {
    setting: "MEDIAMTX_PATH",
    commands: [join(condaPrefix("mediamtx"), "bin/mediamtx"), "mediamtx"],
    conda: "mediamtx=1.17",
  },
  // WHIP came with version 8, which Debian does not have.
  ffmpeg: { setting: "FFMPEG_PATH", commands: [join(condaPrefix("ffmpeg"), "bin/ffmpeg")], conda: "ffmpeg=9" },
  coturn: { setting: "TURNSERVER_PATH", commands: ["turnserver"], apt: ["coturn"] },
  caddy: { setting: "CADDY_PATH", commands: [join(condaPrefix("caddy"), "bin/caddy"), "caddy"], conda: "caddy=2.11" },
  zbarimg: { setting: "ZBARIMG_PATH", commands: ["zbarimg"], apt: ["zbar-tools"] },
  pdftoppm: { setting: "PDFTOPPM_PATH", commands: ["pdftoppm"], apt: ["poppler-utils"] },
  webkit: { setting: "WEBKIT_DRIVER_PATH", commands: ["WebKitWebDriver"], apt: ["webkit2gtk-driver"] },
  xvfb: { setting: "XVFB_PATH", commands: ["Xvfb"], apt: ["xvfb"] },
  firefox: { setting: "FIREFOX_PATH", commands: ["firefox-esr", "firefox"], apt: ["firefox-esr"] },
  "oldest-firefox": {
    setting: "OLDEST_FIREFOX_PATH",
    commands: [join(condaPrefix("oldest-firefox"), "bin/FirefoxApp/firefox")],
    conda: "firefox=115",
    // conda-forge's build takes these libraries from the system, so it can be there and still not start.
    apt: ["libgtk-3-0", "libasound2", "libdbus-glib-1-2", "libx11-xcb1", "libxtst6"],
    probe: ["--version"],
  },
  geckodriver: {
    setting: "GECKODRIVER_PATH",
    commands: [join(condaPrefix("geckodriver"), "bin/geckodriver"), "geckodriver"],
    // A later one may drop the oldest Firefox.
    conda: "geckodriver=0.37",
  },
};

/** The program's path, or null. */
export function findProgram(name) {
  const { setting, commands, probe } = PROGRAMS[name];
  const candidates = process.env[setting] ? [process.env[setting]] : commands;
  const isUsable = (path) => path && (!probe || spawnSync(path, probe).status === 0);
  return candidates.map((command) => which.sync(command, { nothrow: true })).find(isUsable) ?? null;
}
