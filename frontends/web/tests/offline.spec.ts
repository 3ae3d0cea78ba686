import { cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { BUILT, Host } from "./host.ts";
import { buttonIn, enter, expect, promptOf, scriptOutput, test as base, turnTo } from "./support.ts";

const test = base.extend<{ host: Host }, { next: string }>({
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    await host.stop();
  },
  baseURL: ({ host }, use) => use(host.address("/")),
  /** The folder of a later version, which has all its assets under other names. */
  next: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const outDir = await mkdtemp(join(tmpdir(), "cgt-next-"));
      await build({
        root: join(BUILT, ".."),
        logLevel: "error",
        build: { outDir, emptyOutDir: true, assetsDir: "assets/next" },
      });
      await use(outDir);
      await rm(outDir, { recursive: true });
    },
    { scope: "worker" },
  ],
});
test.use({ serviceWorkers: "allow" });
test.describe.configure({ mode: "default" });

const [OLD, NEW] = [/assets\/index/, /assets\/next\/index/];
const expectVersion = (page: Page, version: RegExp) => expect(page.locator("script")).toHaveAttribute("src", version);
const notice = (page: Page) => page.getByText("A new version of cgt is ready.");
const comeOnline = (page: Page) => page.evaluate(() => dispatchEvent(new Event("online")));

/** Also waits until the site is kept. */
async function visit(page: Page, folder = "cgt/") {
  await page.goto(folder);
  await page.waitForFunction(() => {
    const { controller } = navigator.serviceWorker;
    return (
      controller?.state === "activated" && controller.scriptURL === new URL("service-worker.js", location.href).href
    );
  });
}

async function expectToWork(page: Page) {
  await turnTo(page, "Prompt");
  await expect((await enter(page, "{0|1} + 1/4")).getByRole("math")).toHaveAccessibleName("3/4");
  for (const name of ["Manual", "Course"]) {
    const tab = page.getByRole("navigation", { name: "Views" }).getByRole("link", { name });
    await tab.click();
    await expect(tab).toHaveAttribute("aria-current", "page");
    await expect(page.getByRole("heading", { level: 1 }).first()).toBeVisible();
  }
}

function keptFiles(page: Page) {
  return page.evaluate(async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map(({ url }) => new URL(url).pathname);
  });
}

test("after one visit, which fetches the engine once, everything works with no host", async ({ page, host }) => {
  await visit(page);
  expect(host.asked.filter((path) => path.endsWith(".bin"))).toHaveLength(1);
  await expect(notice(page)).toBeHidden();
  await host.stop();
  await expectToWork(page);

  await page.goto("cgt/index.html?from=mail#scripts");
  await buttonIn(page, "Run").click();
  await expect(scriptOutput(page).getByRole("math").first()).toBeVisible();
  await expectToWork(page);
  const fonts = await page.evaluate(() =>
    Promise.all([...document.fonts].map(async (font) => (await font.load()).family)),
  );
  expect(fonts).toContain("KaTeX_Fraktur");
  const assets = (await readdir(join(BUILT, "assets"))).filter((name) => !/\.(ttf|woff)$/.test(name));
  expect(await keptFiles(page)).toEqual(expect.arrayContaining(assets.map((name) => `/cgt/assets/${name}`)));
});

test("a new version waits until it is asked for, and the work goes along", async ({ page, host, next }) => {
  await visit(page);
  await enter(page, "G = {2|0}");
  host.sites.set("/cgt/", next);
  await comeOnline(page);
  await buttonIn(page, "Later").click();
  await expect(notice(page)).toBeHidden();
  await host.stop();
  await page.reload();
  await expect(notice(page)).toBeVisible();
  await expectVersion(page, OLD);
  await expectToWork(page);

  await page.goto("cgt/#prompt");
  await promptOf(page).fill("G + G");
  await buttonIn(page, "Reload").click();
  await expectVersion(page, NEW);
  await expect(promptOf(page)).toHaveText("G + G");
  await expect((await enter(page, "G + G")).getByRole("math")).toHaveAccessibleName("2");
  await expect(notice(page)).toBeHidden();
  await expect.poll(async () => (await keptFiles(page)).filter((path) => /assets\/(?!next)/.test(path))).toEqual([]);
  await expectToWork(page);
});

test("another tab keeps its version, whole, until it is reloaded too", async ({ page, context, host, next }) => {
  await visit(page);
  const other = await context.newPage();
  await visit(other, "cgt/#scripts");
  host.sites.set("/cgt/", next);
  await comeOnline(page);
  await buttonIn(page, "Reload").click();
  await expectVersion(page, NEW);
  await host.stop();
  await expectToWork(page);

  await buttonIn(other, "Run").click();
  await expect(scriptOutput(other).getByRole("math").first()).toBeVisible();
  await expectToWork(other);
  await expectVersion(other, OLD);
  await buttonIn(other, "Reload").click();
  await expectVersion(other, NEW);
});

test("work that is not saved holds the reload back", async ({ page, host, next }) => {
  await visit(page);
  host.sites.set("/cgt/", next);
  await comeOnline(page);
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await enter(page, "precious = 7");
  await buttonIn(page, "Reload").click();
  await expect(page.getByText("a reload would lose it")).toBeVisible();
  await expectVersion(page, OLD);

  await put.evaluate((put) => void (IDBObjectStore.prototype.put = put));
  await expect(buttonIn(page, "Not saved: see why")).toBeHidden();
  await buttonIn(page, "Reload").click();
  await expectVersion(page, NEW);
  await expect((await enter(page, "precious")).getByRole("math")).toHaveAccessibleName("7");
});

test("a version that is only half on the host is not taken", async ({ page, host, next }, info) => {
  await visit(page);
  const half = info.outputPath("half");
  await cp(next, half, { recursive: true });
  await cp(join(BUILT, "index.html"), join(half, "index.html"));
  host.sites.set("/cgt/", half);
  const ending = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing!;
    return new Promise((resolve) => (worker.onstatechange = () => resolve(worker.state)));
  });
  expect(ending).toBe("redundant");
  await expect(notice(page)).toBeHidden();

  host.sites.set("/cgt/", next);
  await comeOnline(page);
  await buttonIn(page, "Reload").click();
  await expectVersion(page, NEW);
  await host.stop();
  await expectToWork(page);
});

test("copies on one host leave each other alone, even one inside another", async ({ page, host, next }) => {
  const others = ["cgt/inner/", "cgt-2/"];
  await visit(page);
  for (const folder of others) {
    host.sites.set(`/${folder}`, BUILT);
    await visit(page, folder);
    await expect(notice(page)).toBeHidden();
  }
  host.sites.set("/cgt/", next);
  await page.goto("cgt/");
  await comeOnline(page);
  await buttonIn(page, "Reload").click();
  await expectVersion(page, NEW);
  await host.stop();
  await expectToWork(page);
  for (const folder of others) {
    await page.goto(folder);
    await expectToWork(page);
    await expectVersion(page, OLD);
    await expect(notice(page)).toBeHidden();
  }
});

test("the page works where service workers are refused, or missing", async ({ page }) => {
  await page.addInitScript(() => {
    if (location.search) return void Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
    ServiceWorkerContainer.prototype.register = () => Promise.reject(new DOMException("refused", "SecurityError"));
  });
  for (const address of ["cgt/", "cgt/?missing"]) {
    await page.goto(address);
    await expectToWork(page);
  }
});
