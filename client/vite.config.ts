import { defineConfig } from "vite";

export default defineConfig({
  build: {
    target: ["safari15.4", "firefox115", "chrome100"],
    outDir: "../dist/web",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // SWR marks its files "use client", which means nothing outside React's server components.
      onLog: (level, log, report) => log.code === "MODULE_LEVEL_DIRECTIVE" || report(level, log),
      // All that a guest can open comes as one script, so nothing is missing when the link drops.
      output: { codeSplitting: { groups: [{ name: "app", tags: ["$initial"] }] } },
    },
  },
});
