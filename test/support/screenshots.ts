import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./processes.ts";

/** Screenshots are for a person to look at, and no test reads them, so they are taken only when asked for. */
export const TAKES_PICTURES = process.env.SCREENSHOTS === "1";

export function picturePath(name) {
  const folder = join(ROOT, "test/screenshots");
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}
