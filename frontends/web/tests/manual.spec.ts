import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { buttonIn, expect, test } from "./support.ts";

const ROOT = new URL("../../../", import.meta.url);
const PHONE = { width: 390, height: 844 };
const read = (path: string) => readFileSync(new URL(path, ROOT), "utf8");
const filesIn = (folder: string) => readdirSync(new URL(folder, ROOT), { recursive: true }) as string[];
const heading = (page: Page, name: string) => page.locator("article").getByRole("heading", { name, exact: true });
const tab = (page: Page, name: string) => page.locator(".tabs").getByRole("link", { name });
const topOf = async (element: Locator) => Math.round((await element.boundingBox())!.y);

/** Reads a book from cover to cover, by its Next links. */
async function pagesOf(page: Page, book: string) {
  await page.goto(`#${book}/contents`);
  await expect(page.locator(`.book.${book} article`)).toBeVisible();
  return page.evaluate(async () => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
    const pages = [];
    for (;;) {
      const article = document.querySelector("article")!;
      pages.push({
        address: location.hash,
        anchors: all("article [data-anchor]").map((place) => place.dataset.anchor!),
        links: all(".book a[href^='#']").map((link) => link.getAttribute("href")!),
        entries: all(".topic h2").map((entry) => entry.textContent),
        deadTranscripts: all("article pre").filter((block) => block.textContent.startsWith("cgt> ")).length,
        height: document.documentElement.scrollHeight,
        width: document.documentElement.scrollWidth,
      });
      const next = document.querySelector<HTMLElement>("a[rel=next]");
      if (!next) return pages;
      next.click();
      while (article.isConnected) await new Promise((resolve) => setTimeout(resolve));
    }
  });
}

test("every page is there and fits a phone, and every link leads somewhere", async ({ page }) => {
  await page.setViewportSize(PHONE);
  const pages = [...(await pagesOf(page, "manual")), ...(await pagesOf(page, "course"))];
  const docs = filesIn("docs").filter((file) => file.endsWith(".md"));
  const addresses = pages.map(({ address }) => address);
  expect(addresses).toEqual(expect.arrayContaining(docs.map((file) => `#manual/${file.slice(0, -3)}`)));
  const entries = Array.from(read("docs/functions.md").matchAll(/^### (.*)/gm), ([, name]) => name);
  expect(pages.flatMap((one) => one.entries)).toEqual(entries);

  const lessons = filesIn("examples").flatMap((file) => (file.endsWith(".cgt") ? `#scripts/lessons/${file}` : []));
  const anchors = pages.flatMap(({ address, anchors }) => anchors.map((anchor) => `${address}/${anchor}`));
  const places = new Set([...addresses, ...anchors, ...lessons]);
  const links = pages.flatMap((one) => one.links.map(decodeURIComponent));
  expect(links.filter((link) => !places.has(link))).toEqual([]);
  expect(links).toEqual(expect.arrayContaining(lessons));

  const unfit = pages.filter((one) => one.deadTranscripts > 0 || one.width > PHONE.width || one.height > 20_000);
  expect(unfit.map(({ address, width, height }) => `${address}: ${width} by ${height}`)).toEqual([]);
});

test("a link to a function reaches its entry, and one to an example opens that example", async ({ page }) => {
  await page.goto("#manual/functions/mean");
  await expect(page).toHaveURL(/#manual\/functions-heat\/mean$/);
  await expect(heading(page, "mean")).toBeInViewport();
  for (const [name, topic] of Object.entries({ Left: "Who wins", left: "Structure", heat: "Heat" })) {
    await page.goto("#manual/functions");
    await page.locator("article").getByRole("link", { name, exact: true }).click();
    await expect(page.locator("h1")).toHaveText(topic);
    await expect(heading(page, name)).toBeInViewport();
  }
  await page.goto("#manual/surveys");
  await page.getByRole("link", { name: "Domineering hotter than 2" }).click();
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("lessons/surveys/hotter_than_two.cgt");
  await page.goto("#manual/examples");
  await page.locator("article").getByRole("link", { name: "canonical forms" }).click();
  await expect(page.locator("h1")).toHaveText("4. Canonical forms");
  await page.goto("#manual/nowhere");
  await expect(page.locator(".missing")).toHaveText("The manual has no page “nowhere”.");
});

test("a transcript runs after those above it, and gives what the page says", async ({ page }) => {
  await page.goto("#manual/showing");
  const transcript = page.locator(".transcript", { hasText: "latex(T)" });
  const written = (await transcript.locator(".written").last().textContent())!;
  await buttonIn(transcript, "Run").click();
  await expect(transcript.locator(".outputs").last().locator(".answer pre")).toHaveText(written);
  await buttonIn(transcript, "Edit").click();
  await expect(page.locator(".notebook .answer pre").last()).toHaveText(written);
});

test("the search puts a function's own entry first, finds words, and needs no mouse", async ({ page }) => {
  await page.goto("#manual/tutorial");
  await expect(heading(page, "Tutorial")).toBeVisible();
  await page.keyboard.press("/");
  const [field, titles] = [page.getByRole("combobox"), page.getByRole("option").locator("strong")];
  const firsts = {
    nim: "nim",
    Left: "Left",
    left: "left",
    "sum(": "sum",
    "atomic weight": "atomic_weight",
    winning_m: "winning_moves",
    thermograf: "thermograph",
    "fusion principle": "Green Hackenbush",
    go_corridors: "go_corridors",
  };
  for (const [query, first] of Object.entries(firsts)) {
    await field.fill(query);
    await expect.soft(titles.first(), query).toHaveText(first, { timeout: 2000 });
  }
  await field.fill("<img src=x> qqqq");
  await expect(page.getByText("Nothing was found.")).toBeVisible();
  await field.fill("bouton");
  await expect(page.getByRole("option", { name: "The nim-sum Course" }).locator("mark")).toHaveText("Bouton");

  await field.fill("Left");
  await field.press("ArrowDown");
  await field.press("Enter");
  await expect(heading(page, "left")).toBeFocused();
  // The second time, the address is the one that is open already.
  for (const key of ["Control+k", "/"]) {
    await expect(field).toHaveCount(0);
    await page.evaluate(() => scrollTo(0, 0));
    await page.keyboard.press(key);
    await page.keyboard.type("overheat\n");
    await expect(heading(page, "overheat")).toBeInViewport();
    await expect(heading(page, "overheat")).toBeFocused();
  }
});

for (const [book, address, section, other] of [
  ["Manual", "#manual/notation", "Sums of numbers", "Tutorial"],
  ["Course", "#course/nim", "Green Hackenbush", "5. Temperature"],
]) {
  test(`${book} keeps the place over a change of tab, Back, Forward and a reload`, async ({ page }) => {
    const place = heading(page, section);
    const settled = async () => {
      await expect(page.locator("article")).toBeVisible();
      await expect(page.locator("article [aria-busy]")).toHaveCount(0);
    };
    const isBack = async () => {
      await expect(place).toBeVisible();
      await settled();
      await expect.poll(async () => Math.abs((await topOf(place)) - 300)).toBeLessThan(3);
    };
    await page.goto(address);
    await settled();
    await page.mouse.move(700, 400);
    await page.mouse.wheel(0, (await topOf(place)) - 300);
    await isBack();
    await tab(page, "Prompt").click();
    await expect(place).toHaveCount(0);
    await tab(page, book).click();
    await isBack();
    await page.reload();
    await isBack();
    await page.locator(".guide").getByRole("link", { name: other }).click();
    await expect(heading(page, other)).toBeInViewport();
    await page.goBack();
    await isBack();
    await page.goForward();
    await expect(heading(page, other)).toBeInViewport();
    await tab(page, book).click();
    await expect(page).toHaveURL(/\/contents$/);
  });
}

test("on a phone, in the dark, the contents and the search are at hand and accessible", async ({ page }) => {
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: "dark" });
  const check = async () => {
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  };
  await page.goto("#manual/functions/period");
  await expect(heading(page, "period")).toBeInViewport();
  await check();
  await buttonIn(page, "Search").click();
  await page.keyboard.type("nim");
  await check();
  await page.keyboard.press("Escape");
  await buttonIn(page, "Contents").click();
  await page.getByRole("dialog").getByRole("link", { name: "Small games" }).click();
  await expect(heading(page, "Small games")).toBeInViewport();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});
