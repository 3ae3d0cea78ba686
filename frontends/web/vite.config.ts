import { defineConfig } from "vite";
import { manual } from "./build/manual.ts";
import { offline } from "./build/offline.ts";

export default defineConfig({
  // Relative addresses, so that the site works in any folder.
  base: "./",
  plugins: [manual(), offline()],
  worker: { format: "es" },
  server: { fs: { allow: [".", "../../examples"] }, watch: { ignored: ["**/engine/target/**"] } },
  build: { chunkSizeWarningLimit: 1000, license: { fileName: "licences.md" } },
});
