// Serves one version of the site from the browser's cache.
//
// A tab of an earlier version may still start a worker or open the manual. So, against Workbox's habit, the files of
// that version stay until no such tab can be open. Their names hold their hashes, so they cannot be taken for new ones.

import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CACHE, type Order } from "../protocol.ts";

declare const self: ServiceWorkerGlobalScope;

const { registration } = self;
const files = new PrecacheController({ cacheName: CACHE });
files.addToCacheList(self.__WB_MANIFEST);

registerRoute(new PrecacheRoute(files, { ignoreURLParametersMatching: [/./], cleanURLs: false }));
registerRoute(
  ({ url }) => url.href.startsWith(`${registration.scope}assets/`),
  async ({ request }) => (await caches.match(request.url, { cacheName: CACHE })) ?? fetch(request),
);

/** Deletes the files of other versions, if the tab that asks is the only one and no later version has brought any. */
async function tidy(event: ExtendableEvent): Promise<void> {
  const windows = await self.clients.matchAll();
  const tabs = windows.filter(({ url }) => new URL(".", url).href === registration.scope);
  if (tabs.length === 1 && !registration.installing && !registration.waiting) await files.activate(event);
}

self.addEventListener("install", (event) => void files.install(event));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
  event.waitUntil((event.data as Order) === "take over" ? self.skipWaiting() : tidy(event));
});
