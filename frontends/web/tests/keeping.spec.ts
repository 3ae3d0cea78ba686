// What the browser keeps.

import type { Page } from "@playwright/test";
import {
  answers,
  answerTo,
  buttonIn,
  downloaded,
  editorOf,
  enter,
  expect,
  fileMenu,
  openFile,
  promptOf,
  reload,
  rename,
  retype,
  test,
  tool,
  turnTo,
  useTool,
} from "./support.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await promptOf(page).waitFor();
});

const ownFiles = (page: Page) => fileMenu(page).locator("optgroup[label='Your files'] option");

/** A full storage refuses each transaction that adds something. */
async function setFull(page: Page, isFull: boolean) {
  await page.evaluate((isFull) => {
    const table = IDBObjectStore.prototype as IDBObjectStore & { realPut?: IDBObjectStore["put"] };
    const put = (table.realPut ??= table.put);
    table.put = function (value, key) {
      const request = put.call(this, value, key);
      if (isFull) this.transaction.abort();
      return request;
    };
  }, isFull);
}

test("a reload keeps the results, the variables and what was being typed", async ({ page }) => {
  await enter(page, "G = ↑; G + *");
  await promptOf(page).fill("G + ");
  await reload(page);
  await expect(answers(page)).toHaveText("↑*");
  await expect(promptOf(page)).toHaveText("G + ");
  expect(await answerTo(page, "G + G")).toBe("⇑");
});

test("the browser is asked to keep the work, once there is some", async ({ page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => Boolean((document.title = "asked"));
  });
  await enter(page, "1");
  await expect(page).toHaveTitle("asked");
});

test("a large file outlasts a renaming and a reload", async ({ page }) => {
  const text = Array.from({ length: 300_000 }, (_, row) => `${row},${row}\n`).join("");
  await openFile(page, "large.csv", text);
  await rename(page, "renamed.csv");
  await reload(page);
  await expect(ownFiles(page)).toHaveText(["renamed.csv"]);
  expect((await downloaded(page, await tool(page, "Download"))).text === text).toBe(true);
});

test("a write that fails is marked, leaves the old data, and is tried again", async ({ page, context }) => {
  await openFile(page, "old.cgt", "1");
  await setFull(page, true);
  await rename(page, "new.cgt");
  await fileMenu(page).selectOption("lessons/basics/star_and_up.cgt");
  await retype(editorOf(page), "2");
  await expect(ownFiles(page)).toHaveText(["my_star_and_up.cgt (not saved)", "new.cgt (not saved)"]);
  await expect(buttonIn(page, "Not saved: see why")).toBeVisible();
  expect((await downloaded(page, await tool(page, "Download"))).text).toBe("2");
  await turnTo(page, "Prompt");
  await enter(page, "3");
  await expect(page.locator(".entry .unsaved")).toBeVisible();

  const other = await context.newPage();
  await other.goto("#scripts");
  await expect(ownFiles(other)).toHaveText(["old.cgt"]);
  await setFull(page, false);
  await expect(ownFiles(other)).toHaveText(["my_star_and_up.cgt", "new.cgt"]);
  await expect(page.getByText("Not saved").filter({ visible: true })).toHaveCount(0);
  await reload(page);
  await expect(answers(page)).toHaveText("3");
});

test("a late write puts what another tab wrote meanwhile in the bin", async ({ page, context }) => {
  await openFile(page, "a.cgt", "1");
  const other = await context.newPage();
  await other.goto("#scripts");
  await expect(editorOf(other)).toHaveText("1");
  await setFull(page, true);
  await retype(editorOf(page), "2");
  await retype(editorOf(other), "3");
  await reload(other);
  await setFull(page, false);
  await expect(page.getByText("Another tab changed a.cgt at the same time.")).toBeVisible();
  await useTool(page, "Your work");
  await buttonIn(page, "Restore").click();
  await page.keyboard.press("Escape");
  await fileMenu(page).selectOption("a-2.cgt");
  await expect(editorOf(page)).toHaveText("3");
});

test("a double click on Delete deletes one file", async ({ page }) => {
  for (const name of ["a.cgt", "b.cgt"]) await openFile(page, name, "1");
  await (await tool(page, "Delete")).dblclick();
  await expect(ownFiles(page)).toHaveText(["a.cgt"]);
});

test("what is cleared or deleted comes back from the bin, after a reload too", async ({ page }) => {
  await enter(page, "G = ↑");
  await useTool(page, "Clear");
  await expect(await enter(page, "G")).toContainText("unknown name");
  await openFile(page, "a.cgt", "1");
  await openFile(page, "b.cgt", "2");
  await useTool(page, "Delete");
  await useTool(page, "Delete");
  await reload(page);
  await useTool(page, "Your work");
  for (let left = 3; left > 0; left--) {
    await expect(buttonIn(page, "Restore")).toHaveCount(left);
    await buttonIn(page, "Restore").first().click();
  }
  await page.keyboard.press("Escape");
  await expect(ownFiles(page)).toHaveText(["a.cgt", "b.cgt"]);
  await turnTo(page, "Prompt");
  expect(await answerTo(page, "G + G")).toBe("⇑");
});

test("all the work goes to another browser as one file, and replaces nothing there", async ({ page, reader }) => {
  await openFile(page, "lib.cgt", "k = 2");
  await turnTo(page, "Prompt");
  await enter(page, 'import "lib.cgt"; k');
  await useTool(page, "Your work");
  const { name, text } = await downloaded(page, buttonIn(page, "Export all"));
  await reader.goto("");
  await openFile(reader, "lib.cgt", "k = 99");
  await useTool(reader, "Your work");
  const take = (text: string) =>
    reader
      .locator("dialog input[type=file]")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await take(text.slice(0, -9));
  await expect(reader.getByRole("dialog")).toContainText("no export of cgt, or it is damaged");
  await take(text);
  await expect(reader.getByRole("dialog")).toContainText("You had another lib.cgt, so this one is lib-2.cgt.");
  await take(text);
  await reader.keyboard.press("Escape");
  await expect(ownFiles(reader)).toHaveText(["lib-2.cgt", "lib.cgt"]);
  await turnTo(reader, "Prompt");
  await expect(answers(reader)).toHaveText(["2"]);
});

test("two tabs share one list of inputs, so a reload changes no answer", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("");
  await enter(page, "a = 1");
  await expect(other.locator(".entry")).toHaveCount(1);
  await enter(other, "a = a + 1");
  await expect(page.locator(".entry")).toHaveCount(2);
  expect(await answerTo(page, "a + 10")).toBe("12");
  await reload(page);
  await expect(answers(page)).toHaveText("12");
  await useTool(other, "Clear");
  await expect(page.locator(".entry")).toHaveCount(0);
  await expect(page.getByText("Another tab has changed the inputs")).toBeVisible();
});

test("a tab follows another's renaming and deleting, and keeps its game in play", async ({ page, context }) => {
  await openFile(page, "other.cgt", "1");
  await openFile(page, "game.cgt", "play(nim(3, 4, 5))");
  await buttonIn(page, "Run").click();
  await buttonIn(page, "heap 3, counter 5 of 5").click();
  await expect(page.locator(".scripts .match")).toContainText("Right moved to");
  const other = await context.newPage();
  await other.goto("#scripts");
  await rename(other, "nim.cgt");
  await expect(fileMenu(page)).toHaveValue("nim.cgt");
  await fileMenu(other).selectOption("other.cgt");
  await buttonIn(other, "Run").click();
  await expect(other.locator(".answer pre")).toHaveText("1");
  await useTool(other, "Delete");
  await expect(ownFiles(page)).toHaveText(["nim.cgt"]);
  await reload(page);
  await expect(page.getByRole("button", { name: /counter \d/ })).toHaveCount(8);
  await retype(editorOf(page), "2");
  await expect(editorOf(other)).toHaveText("2");
  await expect(ownFiles(other)).toHaveText(["nim.cgt"]);
});

test("two copies of the site on one host keep their work apart", async ({ page, baseURL }) => {
  await enter(page, "G = ↑");
  await page.route("**/copy/**", async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace("/copy/", "/") }) }),
  );
  await page.goto(`${baseURL}copy/`);
  await expect(page.locator(".suggestion").first()).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await page.goto("");
  await expect(page.locator(".entry")).toHaveCount(1);
});
