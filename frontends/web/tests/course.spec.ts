import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { buttonIn, expect, test } from "./support.ts";

// A service worker would answer in place of `rewrite`.
test.use({ serviceWorkers: "block" });

const FOLDER = new URL("../../../examples/course/", import.meta.url);
const CHAPTERS = readdirSync(FOLDER)
  .sort()
  .slice(1)
  .map((file) => readFileSync(new URL(file, FOLDER), "utf8"));
const cell = (page: Page, code: string) => page.locator(".cell", { hasText: code });

async function finished(page: Page) {
  await expect(page.locator("article .answer").first()).toBeVisible();
  await expect(page.locator("article [aria-busy]")).toHaveCount(0);
}

/** Serves the course with other code in one cell. */
async function rewrite(page: Page, code: string, other: string) {
  await page.route(/assets\/.*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll(code, other) });
  });
}

test("every chapter runs without a fault, and shows all its formulas, figures and values", async ({ page }) => {
  await page.goto("#course");
  for (const source of CHAPTERS) {
    await page.locator("a[rel=next]").click();
    await expect(page.locator("h1")).toHaveText(/^# (.*)/.exec(source)![1]);
    await finished(page);
    await expect(page.locator("article :is(.report, .stopped, .written, .computed > code)")).toHaveCount(0);
    await expect(page.locator(".cell")).toHaveCount(source.match(/^```/gm)!.length / 2);
    await expect(page.locator(".cell:not(:has(.answer))")).toHaveCount(source.includes("seed(") ? 1 : 0);
    await expect(page.locator("article .picture").first()).toBeVisible();
    await expect(page.locator("[data-math]:not(:has(.katex))")).toHaveCount(0);
    expect(await page.locator("article").innerText()).not.toMatch(/\$|<!--|cgt:/);
    for (const [, input, answer] of source.matchAll(/^cgt> (.*)\n(.*)/gm)) {
      await expect(cell(page, input).locator(".answer pre")).toHaveText(answer);
    }
  }
  // As `cgt render` sets the problem sheet.
  const problems = page.locator("article ol > li");
  await expect(problems.nth(1).getByRole("img")).toHaveAccessibleName('hackenbush("BRBBR")');
  await expect(problems.nth(3).getByRole("math")).toHaveAccessibleName("{3/8|3/4}");
  await expect(page.locator("a[rel=next]")).toHaveCount(0);
});

test("a cell runs after those above it, and its code or the chapter's can be edited", async ({ page }) => {
  await page.goto("#course/who-moves-last");
  await finished(page);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  const sum = cell(page, "outcome(corner + corner)");
  await sum.locator(".answer").evaluate((answer) => answer.remove());
  await buttonIn(sum, "Run").click();
  await expect(sum.locator(".answer pre")).toHaveText("P");
  await buttonIn(sum, "Edit").click();
  await expect(page.locator(".notebook .entry").last().locator(".answer pre")).toHaveText("P");
  await page.goBack();
  await buttonIn(page, "Open as a script").click();
  await expect(page.getByRole("textbox", { name: "Script" })).toContainText('corner = domineering(".#|..")');
  await expect(page.locator(".scripts .answer").last()).toContainText("so the outcome is P");
  await expect(page.locator(".scripts .report")).toHaveCount(0);
});

test("a chapter imports a script from beside it, and takes it along to the editor", async ({ page }) => {
  await rewrite(page, "explain(1/2 + 1/2, 1)", "import &quot;../basics/star_and_up.cgt&quot;; 6 * 7");
  await page.goto("#course/hackenbush-and-numbers");
  await finished(page);
  await expect(cell(page, "star_and_up").locator(".answer pre").last()).toHaveText("42");
  await buttonIn(page, "Open as a script").click();
  await expect(page.locator(".scripts .answer pre", { hasText: /^42$/ })).toHaveCount(1);
});

test("Stop ends the run, and leaving a chapter frees its worker", async ({ page }) => {
  await rewrite(page, "explain(1/2 + 1/2, 1)", "while true; end");
  await page.goto("#course/hackenbush-and-numbers");
  const [endless, later] = [cell(page, "while true"), cell(page, "explain(T)")];
  await expect(endless).toContainText("Working…");
  const busy = page.workers().length;
  await buttonIn(endless, "Stop").click();
  await expect(endless).toContainText("Stopped.");
  await expect(later).toContainText("Stopped.");
  await expect(cell(page, "show_options(half)").locator(".picture")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(busy - 1);

  await buttonIn(later, "Run").click();
  await expect.poll(() => page.workers().length).toBe(busy);
  await page.keyboard.press("Escape");
  await expect(later).toContainText("Stopped.");

  for (const elsewhere of ["#course/contents", "#manual/contents"]) {
    await page.goto("#course/hackenbush-and-numbers");
    await buttonIn(page, "Run all").click();
    await expect(endless).toContainText("Working…");
    await page.goto(elsewhere);
    await expect.poll(() => page.workers().length).toBe(busy - 1);
  }
});
