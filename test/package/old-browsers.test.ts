import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/processes.ts";

// The build lowers syntax, but not functions or most of CSS. Each of these is missing from at least one of
// Safari 15.4, Firefox 115 and Chrome 100.
const TOO_NEW = {
  js: /\.(toSorted|toReversed|toSpliced|isWellFormed|toWellFormed|checkVisibility|showPopover|requestSubmit)\(|(Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync|AbortSignal\.(timeout|any)|Intl\.Segmenter|URL\.(canParse|parse)|userActivation|\(\?<[=!]/g,
  css: /@container|@scope|@starting-style|:has\(|color-mix\(|oklch\(|light-dark\(|subgrid|\dcq[whib]|[{;](translate|rotate|scale):|overflow(-[xy])?:clip|\((width|height)\s*[<>]/g,
};

it.each(Object.keys(TOO_NEW))("builds %s that uses nothing known to be too new for the oldest browsers", (kind) => {
  const assets = join(ROOT, "dist/web/assets");
  const files = readdirSync(assets).filter((name) => name.endsWith(`.${kind}`));
  expect(files.length).toBeGreaterThan(1);
  expect(files.flatMap((name) => readFileSync(join(assets, name), "utf8").match(TOO_NEW[kind]) ?? [])).toEqual([]);
});
