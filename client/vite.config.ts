import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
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

type Texts = { [key: string]: Texts | string };

function withEnglish(texts: Texts, english: Texts): Texts {
  const completed = Object.entries(english).map(([key, text]) => [
    key,
    typeof text === "string" ? (texts[key] ?? text) : withEnglish((texts[key] ?? {}) as Texts, text),
  ]);
  return { ...texts, ...Object.fromEntries(completed) };
}

/** A reader fetches one language, so each file gets English for what it lacks. It also loses its indentation. */
const completeLanguages: Plugin = {
  name: "complete-languages",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== "asset" || !file.fileName.endsWith(".json")) continue;
      const english = readFileSync(new URL(`en/${basename(file.originalFileNames[0] ?? "")}`, LANGUAGES), "utf8");
      file.source = JSON.stringify(withEnglish(JSON.parse(Buffer.from(file.source).toString()), JSON.parse(english)));
    }
  },
};

/** Over plain HTTP a browser takes only gzip, and Zopfli's is 5% smaller than what the server would make. */
const precompress: Plugin = {
  name: "precompress",
  async writeBundle({ dir = "" }, bundle) {
    // Only now, since it takes over the process's uncaught errors, and would bury those of the build.
    const { default: zopfli } = await import("@gfx/zopfli");
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css|json|svg)$/.test(each))) {
      const path = join(dir, name);
      writeFileSync(`${path}.gz`, await zopfli.gzipAsync(readFileSync(path), { numiterations: 3 }));
    }
  },
};

export default defineConfig({
  // Files find each other from where they are, so that one build serves under any path.
  base: "./",
  plugins: [tooOldNotice, completeLanguages, precompress],
  // SWR and wouter bring a stand-in for a hook that Preact has.
  resolve: { alias: [{ find: /^use-sync-external-store.*/, replacement: "preact/compat" }] },
  build: {
    target: ["safari15.4", "firefox115", "chrome100"],
    outDir: "../dist/web",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // Compressing takes a few seconds, and whoever runs `npm start` need not hear of it.
      checks: { bundlerTimings: false },
      // SWR marks its files "use client", which means nothing outside React's server components.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
    },
  },
});
