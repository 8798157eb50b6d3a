import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../src/wildkin/server/client",
    emptyOutDir: true,
    // It is served from the player's own machine, so size matters little.
    chunkSizeWarningLimit: 2000,
  },
});
