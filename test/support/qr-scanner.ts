import { readdirSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../scripts/programs.js";
import { run, tempDir } from "./processes.ts";
import { picturePath } from "./screenshots.ts";

export const ZBARIMG = findProgram("zbarimg");
export const PDFTOPPM = findProgram("pdftoppm");

async function codesIn(picture) {
  const { stdout } = await run(ZBARIMG, ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", picture]);
  return stdout.split("\n").filter(Boolean);
}

/** What a camera would read from all that is in sight of a page, or of a part of one. */
export async function scan(scope) {
  await scope.locator(".qr-code:visible").last().scrollIntoViewIfNeeded();
  const path = join(tempDir(), "screen.png");
  await scope.screenshot({ path, animations: "disabled" });
  return codesIn(path);
}

/** Prints a page to a PDF in test/screenshots, and answers the codes on each of its sheets. */
export async function scanPrinted(page, name, format = "A4") {
  await page.locator(".qr-code:visible").last().waitFor();
  const shown = await page.locator(".qr-code").count();
  const [path, sheets] = [picturePath(`${name}.pdf`), tempDir()];
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  await page.pdf({ path, format });
  const found = new Map();
  // With eight in one picture zbar now and then misses one, which at another size it reads.
  for (const dpi of ["110", "170", "300"]) {
    await run(PDFTOPPM, ["-r", dpi, "-gray", path, join(sheets, "sheet")]);
    for (const sheet of readdirSync(sheets).sort()) {
      found.set(sheet, new Set([...(found.get(sheet) ?? []), ...(await codesIn(join(sheets, sheet)))]));
    }
    if ([...found.values()].reduce((sum, { size }) => sum + size, 0) >= shown) break;
  }
  return [...found.values()].map((codes) => [...codes]);
}
