import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // Court cards stay files of their own, so that a page fetches only those that are dealt.
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0 },
});
