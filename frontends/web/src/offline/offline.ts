// Has the browser keep the site for use offline, and offers a new version when that has arrived whole.

import { button, h } from "../dom.ts";
import { engineFile } from "../engine/module.ts";
import { store } from "../store/store.ts";
import "./offline.css";
import { CACHE, type Order } from "./protocol.ts";

const SCRIPT = new URL("service-worker.js", location.href).href;
const CHECK_MS = 60 * 60 * 1000;

/** A copy of the site in a folder above this one has a service worker that reaches here too. */
function ownController(): ServiceWorker | undefined {
  const { controller } = navigator.serviceWorker;
  return controller?.scriptURL === SCRIPT ? controller : undefined;
}

/** The service worker fetches only what is not in its cache, so a first visit downloads the engine once. */
async function keepEngine(): Promise<void> {
  const { url, response } = await engineFile();
  await (await caches.open(CACHE)).put(url, response);
}

async function reload({ waiting }: ServiceWorkerRegistration, words: HTMLElement): Promise<void> {
  if (waiting) {
    waiting.postMessage("take over" satisfies Order);
    await new Promise((resolve) => waiting.addEventListener("statechange", resolve, { once: true }));
  }
  // Writes end in their order, so after this one each has been saved or has failed.
  await store.write({});
  if (!store.hasFailed()) location.reload();
  else words.textContent = "Some work is not saved, and a reload would lose it. See Your work.";
}

function watchVersions(registration: ServiceWorkerRegistration, bar: HTMLElement): void {
  const words = h("span", {}, "A new version of cgt is ready.");
  const controls = [button("Reload", () => reload(registration, words)), button("Later", () => notice.remove())];
  const notice: HTMLElement = h("div", { class: "banner news", role: "alert" }, h("p", {}, words, ...controls));
  const follow = (worker: ServiceWorker | null): void => {
    const offer = (): void => {
      // The first version is also waiting for a moment, with none before it.
      if (worker?.state === "installed" && registration.active) bar.after(notice);
    };
    worker?.addEventListener("statechange", offer);
    offer();
  };
  follow(registration.waiting);
  follow(registration.installing);
  registration.addEventListener("updatefound", () => follow(registration.installing));

  // The browser looks only when a page is loaded, and this one may stay open for weeks.
  const check = (): void => {
    if (!document.hidden) registration.update().catch(() => undefined);
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
  setInterval(check, CHECK_MS);
}

/** The news of a new version is shown under `bar`. */
export async function keepOffline(bar: HTMLElement): Promise<void> {
  // A page that is served over plain HTTP has no service workers, and a private window may refuse them.
  if (import.meta.env.DEV || !("serviceWorker" in navigator)) return;
  try {
    const controller = ownController();
    if (controller) controller.postMessage("tidy" satisfies Order);
    else await keepEngine();
    watchVersions(await navigator.serviceWorker.register(SCRIPT), bar);
  } catch {
    // The page then needs its host, and is otherwise the same.
  }
}
