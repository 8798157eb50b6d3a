import { build, defineConfig, type Plugin } from "vite";

const outDir = "../src/wildkin/server/client";

/** Reports and field guides carry the game's drawings as one small script. */
const portraits: Plugin = {
  name: "portraits",
  apply: "build",
  async closeBundle() {
    await build({
      configFile: false,
      build: {
        outDir,
        emptyOutDir: false,
        lib: {
          entry: "src/portraits.ts",
          formats: ["iife"],
          name: "portraits",
          fileName: () => "portraits.js",
        },
      },
    });
  },
};

export default defineConfig({
  plugins: [portraits],
  build: {
    outDir,
    emptyOutDir: true,
    // It is served from the player's own machine, so size matters little.
    chunkSizeWarningLimit: 2000,
  },
});
