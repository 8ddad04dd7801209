import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {});

/** Installs a folder's lockfile, unless npm's own record of node_modules shows that it already has. */
export function installIfStale(folder) {
  const installed = packagesIn(join(folder, "node_modules/.package-lock.json"));
  const isThere = ([path, { version, optional }]) =>
    // Optional packages are binaries for other platforms, for the most part.
    path === "" || (installed[path] ? installed[path].version === version : optional);
  if (Object.entries(packagesIn(join(folder, "package-lock.json"))).every(isThere)) return;
  console.error("Installing dependencies…");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: folder, stdio: ["ignore", 2, 2] });
}
