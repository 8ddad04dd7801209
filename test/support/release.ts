import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { ROOT } from "./processes.ts";

/**
 * The command of release 1.0.0, without its pages: server/src/cli/main.ts at commit 5b83b2a, bundled by esbuild with
 * its dependencies left out. It is unpacked where it finds today's.
 */
export function releasedBin() {
  const folder = join(ROOT, "node_modules/.cache/release-1.0.0");
  const [bin, partial] = [join(folder, "baccarat.mjs"), join(folder, `${process.pid}.partial`)];
  mkdirSync(folder, { recursive: true });
  writeFileSync(partial, gunzipSync(readFileSync(join(ROOT, "test/fixtures/release-1.0.0/server.mjs.gz"))));
  renameSync(partial, bin);
  return bin;
}
