import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/processes.ts";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

const PAGES = ["README.md", "CHANGELOG.md", ...pagesIn("docs"), ...pagesIn("examples")];

/** Less its code blocks, where a comment could pass for a heading. */
const proseOf = (path) => readFileSync(join(ROOT, path), "utf8").replace(/```[\s\S]*?```/g, "");
const captured = (path, pattern) => [...proseOf(path).matchAll(pattern)].map(([, match]) => match);
const linksIn = (path) => captured(path, /(?:\]\(|<img src=")(?!https?:)([^)"]+)/g);

const anchorsOf = (path) =>
  captured(path, /^#+ (.*)/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

it("links only to files and headings that exist", () => {
  const broken = PAGES.flatMap((page) =>
    [...new Set(linksIn(page))]
      .filter((link) => {
        const [file, anchor] = link.split("#");
        const path = file ? join(dirname(page), file) : page;
        return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it("leads from the first page to every other", () => {
  const linked = linksIn("docs/README.md").map((link) => join("docs", link.split("#")[0]));
  expect(pagesIn("docs").filter((page) => !linked.includes(page))).toEqual([join("docs", "README.md")]);
});
