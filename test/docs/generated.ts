import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../support/processes.ts";

export const readDoc = (name) => readFileSync(join(ROOT, "docs", name), "utf8");

// The formatter pads tables and spaces blocks, which changes nothing that a reader sees.
const unpadded = (text) => text.replace(/ +/g, " ").replace(/-{4,}/g, "---").trim();

/** Holds a generated block of a page to `text`. With UPDATE_DOCS set, rewrites the block. */
export function expectBlock(name, label, text) {
  const block = new RegExp(`(?<=<!-- generated: ${label} -->\\n)[\\s\\S]*?(?=<!-- end -->)`);
  if (process.env.UPDATE_DOCS)
    writeFileSync(
      join(ROOT, "docs", name),
      readDoc(name).replace(block, () => `\n${text}\n\n`),
    );
  expect(unpadded(block.exec(readDoc(name))[0])).toBe(unpadded(text));
}
