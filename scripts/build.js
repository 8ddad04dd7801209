// Builds the stale parts of dist/. Progress goes to stderr, since `npm pack --json` owns stdout.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, whenStale } from "./fingerprint.js";

const COMMON = ["package-lock.json", "tsconfig.base.json", "scripts/build.js", "shared"];

async function bundleForNode() {
  console.error("Building the server…");
  const { build } = await import("esbuild");
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  rmSync(join(root, "dist/node"), { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: {
      launch: "server/src/cli/launch.ts",
      baccarat: "server/src/cli/main.ts",
      "sqlite-writer": "server/src/store/sqlite/writer-thread.ts",
      rules: "shared/src/public.ts",
      client: "client/src/connection/public.ts",
    },
    outdir: "dist/node",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies),
  });
}

function writeDeclarations() {
  rmSync(join(root, "dist/types"), { recursive: true, force: true });
  execSync("npx tsc -p scripts/tsconfig.types.json", { cwd: root, stdio: ["ignore", 2, 2] });
  // The workspaces are not published, so the declarations must find each other by path.
  const folder = join(root, "dist/types/client/src/connection");
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll('"@baccarat/shared"', '"../../../shared/src/index.ts"'));
  }
}

async function bundleForBrowsers() {
  console.error("Building the web client…");
  const { build } = await import("vite");
  // Vite takes the mode from here, and `npm test` would otherwise get a development build.
  process.env.NODE_ENV = "production";
  await build({ root: join(root, "client"), logLevel: "warn" });
  // Other sites load this one, by a name that never changes.
  const lib = { entry: "src/embed/element.ts", formats: ["iife"], name: "baccarat", fileName: () => "embed.js" };
  await build({
    root: join(root, "client"),
    logLevel: "warn",
    configFile: false,
    publicDir: false,
    build: { lib, target: "es2020", outDir: "../dist/web", emptyOutDir: false },
  });
}

await whenStale("dist/node/.built", [...COMMON, "server", "client/src/connection"], bundleForNode);
await whenStale("dist/types/.built", [...COMMON, "client/src/connection"], writeDeclarations);
await whenStale("dist/web/.built", [...COMMON, "client"], bundleForBrowsers);
