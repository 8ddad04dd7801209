// Draws the home screen's icons from icon.svg. The margin is what a phone's mask may cut off.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import UPNG from "upng-js";
import { launchBrowser } from "../test/support/browser.ts";
import { cleanUp, ROOT } from "../test/support/processes.ts";

const FOLDER = join(ROOT, "client/public");
const PALETTE = 32;

try {
  const browser = await launchBrowser();
  for (const size of [192, 512]) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    await page.setContent(
      `<body style="margin: 12vw; background: #0a100f; display: grid">${readFileSync(join(FOLDER, "icon.svg"))}`,
    );
    const drawn = UPNG.toRGBA8(UPNG.decode(await page.screenshot()));
    writeFileSync(join(FOLDER, `icon-${size}.png`), Buffer.from(UPNG.encode(drawn, size, size, PALETTE)));
  }
} finally {
  await cleanUp();
}
