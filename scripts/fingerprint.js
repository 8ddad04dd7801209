import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

function filesUnder(path) {
  if (!statSync(path).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path];
  const names = readdirSync(path).filter((name) => name !== "node_modules");
  return names.sort().flatMap((name) => filesUnder(join(path, name)));
}

/** Runs `make` unless `stamp` records that it last ran on these very inputs. Contents count, not file times. */
export async function whenStale(stamp, inputs, make) {
  const hash = createHash("sha256");
  for (const file of inputs.flatMap((input) => filesUnder(join(root, input)))) {
    hash.update(file.slice(root.length)).update(readFileSync(file));
  }
  const fingerprint = hash.digest("hex");
  const stampFile = join(root, stamp);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === fingerprint) return;
  // A failed attempt may leave nothing usable, whatever the inputs go back to.
  rmSync(stampFile, { force: true });
  await make();
  writeFileSync(stampFile, fingerprint);
}
