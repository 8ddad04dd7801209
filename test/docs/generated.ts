import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../support/processes.ts";

export const readDoc = (name) => readFileSync(join(ROOT, "docs", name), "utf8");

export const code = (text) => `\`${text}\``;
export const fenced = (language, ...lines) => [`\`\`\`${language}`, ...lines, "```"].join("\n");

// The formatter pads tables, which changes nothing that a reader sees.
const unpadded = (text) => text.replace(/^\|.*/gm, (row) => row.replace(/ +/g, " ").replace(/-{4,}/g, "---")).trim();

/** Holds a generated block of a page to `text`. With UPDATE_DOCS set, rewrites the block. */
export function expectBlock(name, label, text) {
  const block = new RegExp(`(?<=<!-- generated: ${label} -->\\n)[\\s\\S]*?(?=<!-- end -->)`);
  expect(block.test(readDoc(name)), `${name} has the block "${label}"`).toBe(true);
  if (process.env.UPDATE_DOCS)
    writeFileSync(
      join(ROOT, "docs", name),
      readDoc(name).replace(block, () => `\n${text}\n\n`),
    );
  expect(unpadded(block.exec(readDoc(name))[0])).toBe(unpadded(text));
}

export function expectTable(name, label, headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  expectBlock(name, label, lines.join("\n"));
}
