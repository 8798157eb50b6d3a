import { copyFileSync } from "node:fs";
import { build, defineConfig, type Plugin } from "vite";

const outDir = "../src/wildkin/server/client";

/** What is built beside the game: each is one script, and some files that are copied as they are. */
const SCRIPTS = [
  // Reports and field guides carry the game's drawings.
  { folder: ".", entry: "portraits.ts", name: "portraits", format: "iife", copied: [] },
  // The hand-written part of the JavaScript binding.
  { folder: "library", entry: "index.ts", name: "index", format: "es", copied: ["types.ts"] },
  // The page of `wildkin web`. It is no module, as a page on the disk can't load one.
  {
    folder: "example",
    entry: "main.ts",
    name: "page",
    format: "iife",
    copied: ["index.html", "page.css"],
  },
] as const;

const scripts: Plugin = {
  name: "scripts",
  apply: "build",
  async closeBundle() {
    for (const { folder, entry, name, format, copied } of SCRIPTS) {
      const [from, to] = [`src/${folder}`, `${outDir}/${folder}`];
      await build({
        configFile: false,
        build: {
          outDir: to,
          emptyOutDir: false,
          minify: format !== "es",
          lib: { entry: `${from}/${entry}`, formats: [format], name, fileName: () => `${name}.js` },
        },
      });
      for (const file of copied) copyFileSync(`${from}/${file}`, `${to}/${file}`);
    }
  },
};

export default defineConfig({
  plugins: [scripts],
  build: {
    outDir,
    emptyOutDir: true,
    // It is served from the player's own machine, so size matters little.
    chunkSizeWarningLimit: 2000,
  },
});
