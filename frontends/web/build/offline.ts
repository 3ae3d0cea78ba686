// Builds the service worker, with the list of the site's files in it.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";

export function offline(): Plugin[] {
  let site = "";
  const findSite: Plugin = {
    name: "find-site",
    configResolved({ root, build }): void {
      site = resolve(root, build.outDir);
    },
  };
  // A host that is being updated serves files of two versions. With these digests, the browser refuses the mixture.
  const integrityOf = (file: string): string => {
    const hash = createHash("sha256").update(readFileSync(resolve(site, file)));
    return `sha256-${hash.digest("base64")}`;
  };
  const serviceWorker = VitePWA({
    strategies: "injectManifest",
    srcDir: "src/offline/worker",
    filename: "service-worker.ts",
    injectRegister: false,
    manifest: false,
    injectManifest: {
      rollupFormat: "iife",
      globPatterns: ["**/*"],
      // Every browser that can run the engine takes the fonts as woff2.
      globIgnores: ["**/*.{ttf,woff}"],
      maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
      manifestTransforms: [
        (files) => ({ manifest: files.map((file) => ({ ...file, integrity: integrityOf(file.url) })) }),
      ],
      buildPlugins: {
        vite: [
          {
            name: "settings",
            config: () => ({ logLevel: "warn", build: { license: { fileName: "licences-offline.md" } } }),
          },
        ],
      },
    },
  });
  return [findSite, ...serviceWorker];
}
