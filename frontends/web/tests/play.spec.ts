import type { Locator, Page } from "@playwright/test";
import { buttonIn, enter, expect, reload, test } from "./support.ts";

test.beforeEach(({ page }) => page.goto(""));

async function start(page: Page, input: string) {
  const match = (await enter(page, input)).locator(".match");
  await expect(match).toContainText("Your move");
  return match;
}

/** An upright edge has no width, so Playwright takes it for hidden. */
async function point(match: Locator, ...names: string[]) {
  for (const name of names) {
    const site = match.locator(`.site[aria-label^="${name}"]`);
    await expect(site).toHaveAttribute("aria-disabled", "false");
    await site.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const { x, y, width, height } = (await site.boundingBox())!;
    await match.page().mouse.click(x + width / 2, y + height / 2);
  }
}

test("Nim is won by clicking counters", async ({ page }) => {
  const match = await start(page, "play(nim(1, 3))");
  await expect(match).toContainText("With best play, Left wins.");
  await point(match, "heap 2, counter 2");
  await expect(match).toContainText("Right moved to nim(0, 1)");
  await point(match, "heap 2, counter 1");
  await expect(match).toContainText("Right cannot move. You win.");
});

test("a mistake is punished, and can be undone", async ({ page }) => {
  const match = await start(page, "play(nim(1, 3))");
  await point(match, "heap 2, counter 3");
  await expect(match).toContainText("Right moved to nim(1, 1)");
  await buttonIn(match, "Hint").click();
  await expect(match).toContainText("Every move loses");
  await buttonIn(match, "Undo").click();
  await expect(match.locator(".site[aria-disabled=false]")).toHaveCount(4);
  await buttonIn(match, "Hint").click();
  await expect(match).toContainText("A winning move: nim(1, 1)");
  await expect(match.locator(".hinted")).toHaveAccessibleName("heap 2, counter 2 of 3 (hint)");
});

test("misère play turns the end round, and a game restarts", async ({ page }) => {
  const match = await start(page, "play(nim(1))");
  await match.getByLabel("Misère").check();
  await expect(match).toContainText("the last to move loses. With best play, Right wins.");
  await point(match, "heap 1, counter 1");
  await expect(match).toContainText("Right cannot move. Right wins.");
  await buttonIn(match, "Restart").click();
  await expect(match).toContainText("Your move, as Left.");
});

const MOVES: [input: string, sites: string[], to: string][] = [
  ["play(domineering(3, 2))", ["row 2, column 1", "row 3, column 1"], 'domineering("..|#.|#.")'],
  ['play(hackenbush("RBG"))', ["edge B"], 'hackenbush("R")'],
  ["play(snort(path_graph(3)))", ["vertex 1"], 'snort(graph(3, [[0, 1], [1, 2]]), ".L.")'],
  ["play(kayles(5))", ["heap 1, counter 2", "heap 1, counter 3"], "kayles(1) + kayles(2)"],
  ["play(nim(2) - domineering(1, 2))", ["row 1, column 1"], 'nim(2) - domineering("##")'],
  ['game g = ruleset(rule("xo", ".x"), rule("ox", ".o")); play(g("oxo"))', ["row 1, column 3"], 'g("o.x")'],
];

for (const [input, sites, to] of MOVES) {
  test(`a move by pointing in ${input}`, async ({ page }) => {
    const match = await start(page, input);
    await match.getByLabel("You play").selectOption("both");
    await point(match, ...sites);
    await expect(match).toContainText(`Left moved to ${to}.`);
  });
}

test("a game with no picture has a list of moves, and can show its value", async ({ page }) => {
  const match = await start(page, "game heap(n) = {heap(n - k) for k in [1, 3] if k <= n}; play(heap(5))");
  await match.getByLabel("You play").selectOption("both");
  await match.getByLabel("Show the value").check();
  await expect(match).toContainText("Value: *");
  await expect(match.locator(".moves .move")).toHaveCount(2);
  await buttonIn(match, "heap(2)").click();
  await expect(match).toContainText("Value: 0");
});

test("the keyboard alone makes a move, which a reload keeps", async ({ page }) => {
  const match = await start(page, "play(domineering(2, 2))");
  await match.locator(".site[tabindex='0']").focus();
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(match).toContainText('You moved to domineering(".#|.#"). Right cannot move. You win.');
  await reload(page);
  await expect(match).toContainText("You win.");
});

test("a game too large to solve can still be played", async ({ page }) => {
  const match = await start(page, "play(domineering(11, 11))");
  await point(match, "row 1, column 1:");
  await buttonIn(match, "Let Right guess").click();
  await expect(match).toContainText("Right moved to");
});

test("the reply is marked on the board", async ({ page }) => {
  const game = await enter(page, 'play(domineering(".#..|.###"))');
  await buttonIn(game, "row 1, column 1: empty").click();
  await expect(game.getByRole("button", { name: /^row 1, column [34].*last move/ })).toHaveCount(2);
});
