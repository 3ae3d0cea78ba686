// Nothing that the engine is asked freezes the page, or costs the user their variables.

import type { Page } from "@playwright/test";
import { answerTo, begin, buttonIn, clipboard, downloaded, enter, expect, promptOf, reload, test } from "./support.ts";

const lastEntry = (page: Page) => page.locator(".entry").last();

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await enter(page, "kept = ↑");
});

test.afterEach(async ({ page }) => expect(await answerTo(page, "kept + kept")).toBe("⇑"));

test("long work shows its progress, and stops without losing the worker", async ({ page }) => {
  const outputs = await begin(page, "earlier = 2; domineering(9, 9)");
  await expect(outputs).toContainText(/\d positions/);
  const workers = page.workers();
  await promptOf(page).fill("mean");
  await expect(page.locator(".prompt .token-builtin")).toHaveText("mean");
  await buttonIn(outputs, "Stop").click();
  await expect(lastEntry(page)).toContainText("Stopped.");
  expect(await answerTo(page, "earlier")).toBe("2");
  expect(page.workers()).toEqual(workers);
});

test("Escape stops an endless loop", async ({ page }) => {
  const outputs = await begin(page, "while true; x = 1; end");
  await expect(outputs).toContainText(/\d s/);
  await page.keyboard.press("Escape");
  await expect(lastEntry(page)).toContainText("Stopped.");
});

test("a reload gets out of an endless loop", async ({ page }) => {
  await expect(await begin(page, "while true; x = 1; end")).toContainText(/\d s/);
  await reload(page);
  await expect(lastEntry(page)).toContainText("Stopped.");
});

test("too much memory gets the usual message", async ({ page }) => {
  const outputs = await enter(page, '[str(k) + "x" * 10 ^ 7 for k in 1..1000]');
  await expect(outputs).toContainText("error: the memory limit was reached");
});

const DEEP = {
  recursion: "def f(n) = 1 + f(n + 1); f(0)",
  "recursion through lists": "def f(g) = [f(h) for h in [g]]; f(*)",
  "a deep list": "xs = []; for k in 1..100000; xs = [xs]; end; xs",
  "questions inside each other": "game h(n) = if n == 0 then 0 else *grundy(h(n - 1)); grundy(h(100000))",
  "nested brackets": `${"(".repeat(1900)}1${")".repeat(1900)}`,
};

for (const [name, input] of Object.entries(DEEP)) {
  test(`${name} meets a limit of depth`, async ({ page }) => {
    await expect(await enter(page, input)).toContainText(/error: this .* too deep/);
  });
}

test("a long game needs no deep stack", async ({ page }) => {
  expect(await answerTo(page, "game walk(n) = {walk(n - 1) if n > 0}; walk(50001)")).toBe("*");
});

test("a deep recursion and a deep value need no deep stack", async ({ page }) => {
  expect(await answerTo(page, "def f(n) = if n == 0 then 0 else 1 + f(n - 1); f(100000)")).toBe("100000");
  expect(await answerTo(page, "1000 * ↑ + {1|0} > 0")).toBe("true");
});

test("a flood of output is cut, and can be downloaded", async ({ page }) => {
  const outputs = await enter(page, "for k in 1..100000; print(k); end");
  await expect(outputs).toContainText("too much to show");
  await buttonIn(outputs, "Copy as Text").click();
  await expect.poll(async () => (await clipboard(page)).split("\n").length).toBe(100_000);
  expect((await downloaded(page, buttonIn(outputs, "Download output.txt"))).text).toMatch(/^2001\n.*\n100000\n$/s);
});
