import type { Page } from "@playwright/test";
import { buttonIn, enter, expect, retype, test } from "./support.ts";

const field = (page: Page) => page.getByRole("textbox", { name: "Position" });
const value = (page: Page) => page.locator(".facts pre").first();

async function explore(page: Page, expression: string) {
  await page.goto("#explore");
  await retype(field(page), expression);
  await buttonIn(page, "Show").click();
}

test("the value, the outcome and the thermograph follow a click on a cell", async ({ page }) => {
  await explore(page, "domineering(2, 3)");
  await expect(value(page)).toHaveText("{2|-1/2}");
  await expect(page.locator(".facts svg")).toContainText("temperature 5/4");
  await buttonIn(page, "row 1, column 3: empty").click();
  await buttonIn(page, "row 2, column 3: empty").click();
  await expect(field(page)).toHaveText('domineering("..#|..#")');
  await expect(value(page)).toHaveText("±1");
  await expect(page.locator(".facts")).toContainText("Nthe first player wins");
  await expect(page.locator(".facts svg")).toContainText("temperature 1,");
  await buttonIn(page, "Undo").click();
  await expect(field(page)).toHaveText('domineering("..#|...")');
});

test("an edge is recoloured, and a vertex grows one", async ({ page }) => {
  await explore(page, 'hackenbush("BB")');
  await expect(value(page)).toHaveText("2");
  await buttonIn(page, "edge B from vertex 1 to vertex 2").press("Enter");
  await page.locator('.site[aria-label^="edge R"]').waitFor({ state: "attached" });
  await expect(value(page)).toHaveText("1/2");
  await buttonIn(page, "vertex 2").click();
  await expect(value(page)).toHaveText("3/4");
});

test("the tree is walked, with the winning moves marked", async ({ page }) => {
  await explore(page, "nim(1, 3)");
  const winning = page.getByRole("region", { name: "Left's options" }).getByRole("button", { name: "wins" });
  await expect(winning).toHaveAttribute("title", "nim(1, 1)");
  await winning.click();
  await expect(value(page)).toHaveText("0");
  await expect(page.getByText("No move wins.")).toHaveCount(2);
  await buttonIn(page, "Start").click();
  await expect(value(page)).toHaveText("*2");
});

test("every example has a value, and a mistake has its report", async ({ page }) => {
  await page.goto("#explore");
  await field(page).waitFor();
  for (const example of await page.locator(".starts button").all()) {
    await example.click();
    await expect(page.locator(".explorer:not(.stale) .facts svg")).toBeVisible();
    await expect(page.locator(".position .note")).toContainText("Click a");
  }
  await explore(page, "nmi(3)");
  await expect(page.locator(".report mark")).toHaveText("nmi");
});

test("an answer leads to the explorer, and that to a game", async ({ page }) => {
  await page.goto("");
  await enter(page, 'game mine = ruleset(rule("..", "##"))');
  await buttonIn(await enter(page, "mine(1, 4)"), "Explore").click();
  await expect(value(page)).toHaveText("*2");
  await buttonIn(page, "Play this").click();
  await expect(page.locator(".match")).toContainText("Your move");
});

test("an answer leads to its own game after its variable has changed", async ({ page }) => {
  await page.goto("");
  await enter(page, "G = domineering(2, 2)");
  const answer = await enter(page, "G");
  await enter(page, "G = nim(3)");
  await answer.hover();
  await buttonIn(answer, "Explore").click();
  await expect(field(page)).toHaveText("±1");
});

test("a cell that cannot change alone makes its move", async ({ page }) => {
  await explore(page, "chomp(3, 3)");
  await page.getByRole("button", { name: "row 2, column 2" }).click();
  await expect(value(page)).toHaveText("0");
});
