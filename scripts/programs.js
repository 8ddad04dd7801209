import which from "which";

/** The programs that some suites need: where to look, and the Debian package that brings each. */
export const PROGRAMS = {
  chromium: { setting: "CHROMIUM_PATH", commands: ["chromium", "chromium-browser", "google-chrome"], apt: "chromium" },
  redis: { setting: "REDIS_SERVER_PATH", commands: ["redis-server"], apt: "redis-server" },
  nginx: { setting: "NGINX_PATH", commands: ["nginx", "/usr/sbin/nginx"], apt: "nginx-light" },
};

/** The program's path, or null. */
export function findProgram(name) {
  const { setting, commands } = PROGRAMS[name];
  const candidates = process.env[setting] ? [process.env[setting]] : commands;
  return candidates.map((command) => which.sync(command, { nothrow: true })).find(Boolean) ?? null;
}
