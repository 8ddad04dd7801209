// Installs and builds whatever is missing or stale. It runs before any dependency exists.
import { execSync } from "node:child_process";
import { root, whenStale } from "./fingerprint.js";

await whenStale("node_modules/.installed", ["package-lock.json"], () => {
  console.error("Installing dependencies…");
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: root, stdio: ["ignore", 2, 2] });
});
await import("./build.js");
