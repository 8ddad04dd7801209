import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

const LANGUAGES = new URL("languages/", import.meta.url);

/** A browser that is too old cannot run the code that picks a language, so the page carries that notice in all. */
const tooOldNotice: Plugin = {
  name: "too-old-notice",
  transformIndexHtml(html) {
    const notices = readdirSync(LANGUAGES).map((tag) => {
      const { tooOld } = JSON.parse(readFileSync(new URL(`${tag}/language.json`, LANGUAGES), "utf8"));
      return `<p lang="${tag}">${tooOld}</p>`;
    });
    return html.replace('<div id="too-old" hidden>', (opening) => opening + notices.join(""));
  },
};

/** Language files are fetched as assets, which Vite copies with all their indentation. */
const compactLanguages: Plugin = {
  name: "compact-languages",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== "asset" || !file.fileName.endsWith(".json")) continue;
      file.source = JSON.stringify(JSON.parse(Buffer.from(file.source).toString()));
    }
  },
};

export default defineConfig({
  plugins: [tooOldNotice, compactLanguages],
  build: {
    target: ["safari15.4", "firefox115", "chrome100"],
    outDir: "../dist/web",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // SWR marks its files "use client", which means nothing outside React's server components.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
      // All that a guest can use without the server comes as one script, so nothing is missing when the link drops.
      output: { codeSplitting: { groups: [{ name: "app", tags: ["$initial"] }] } },
    },
  },
});
