// What is on the screen is what the engine holds.

import { strFromU8, unzipSync } from "fflate";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import {
  answers,
  answerTo,
  begin,
  buttonIn,
  clipboard,
  downloaded,
  enter,
  expect,
  openFile,
  promptOf,
  reload,
  scriptOutput,
  test,
  tool,
  turnTo,
  useTool,
} from "./support.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await promptOf(page).waitFor();
});

const ENDLESS = "while true; x = 1; end";
const marks = (page: Page) => page.locator(".entry > .mark");

/** Holds back the engine's download, until the function that it gives is called. */
async function holdEngine(page: Page) {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  await page.route("**/*.bin", (route) => arrival.then(() => route.continue()));
  return arrive;
}

test("what a stopped loop has left outlasts a preview, a crash and a reload", async ({ page }) => {
  await enter(page, "def f(n) = if n == 0 then 0 else 1 + f(n - 1)");
  const loop = await begin(page, "found = []; while true; if len(found) < 5; found = found + [1]; end; end");
  await expect(loop).toContainText(/\d s/);
  await page.keyboard.press("Escape");
  await expect(marks(page).last()).toContainText("Stopped. The variables are as it left them.");
  await promptOf(page).fill("f(200000)");
  await page.waitForTimeout(600);
  expect(await answerTo(page, "len(found)")).toBe("5");
  await enter(page, `${"(".repeat(1900)}1${")".repeat(1900)}`);
  await enter(page, "f(10 ^ 9)");
  expect(await answerTo(page, "len(found) + 1")).toBe("6");
  await reload(page);
  await expect(answers(page)).toHaveText(["5", "6"]);
});

test("a stop during a replay marks what rests on it, and one click runs it again", async ({ page }) => {
  const arrive = await holdEngine(page);
  await reload(page);
  const loop = await begin(page, "total = 0; for k in 1..20000000; total = total + 1; end");
  for (const input of ["other = 5", "twice = 2 * total", "twice"]) await begin(page, input);
  arrive();
  await expect(answers(page)).toHaveText("40000000", { timeout: 90_000 });
  await reload(page);
  await expect(loop).toContainText(/\d s/);
  await page.keyboard.press("Escape");
  await expect(marks(page)).toHaveText([/^Stopped/, "", /^Not run, since it rests/, /^Not run, since it rests/]);
  await expect(await enter(page, "other + twice")).toContainText("unknown name");
  await buttonIn(marks(page).nth(3), "Run again").click();
  await expect(answers(page)).toHaveText(["40000000", "40000005"], { timeout: 90_000 });
  await expect(buttonIn(page, "Run again")).toHaveCount(0);
});

test("each waiting input has its own Stop, and the others run after a reload", async ({ page }) => {
  const running = await begin(page, ENDLESS);
  const [withdrawn, waiting] = [await begin(page, "a = 1"), await begin(page, "b = 2; b")];
  await expect(running).toContainText(/\d s/);
  await buttonIn(withdrawn, "Stop").click();
  await expect(marks(page).nth(1)).toContainText("Not run.");
  await expect(running).toContainText("Working…");
  await expect(waiting).toContainText("Waiting…");
  await reload(page);
  await expect(answers(page)).toHaveText("2");
  await expect(marks(page)).toHaveText([/^Stopped/, /^Not run/, ""]);
  await expect(await enter(page, "a")).toContainText("unknown name");
});

for (const file of ["*.bin", "worker-*.js"]) {
  test(`inputs wait if ${file} fails to come at first`, async ({ page }) => {
    await enter(page, "G = ↑");
    let isDown = true;
    await page.route(`**/${file}`, (route) => (isDown ? route.abort() : route.continue()));
    await reload(page);
    await expect(page.getByText("The engine could not be fetched, and is being tried again.")).toBeVisible();
    await promptOf(page).pressSequentially("(G +\nG)\n", { delay: 20 });
    await expect(page.locator(".entry").last()).toContainText("Waiting…");
    isDown = false;
    await expect(answers(page)).toHaveText("⇑");
  });
}

test("the engine's download shows its progress", async ({ page }) => {
  const arrive = await holdEngine(page);
  await reload(page);
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeVisible();
  arrive();
  await expect(page.getByRole("progressbar", { name: "Loading the engine" })).toBeHidden();
});

test("a long answer is copied whole, and reads back as itself", async ({ page }) => {
  const answer = await enter(
    page,
    "G = canonical(domineering(4, 5) + domineering(2, 16) + domineering(2, 14) + domineering(3, 7)); G",
  );
  await expect(answer).toContainText("This is only its start.");
  await buttonIn(answer, "Copy as Text").click();
  await expect(page.getByText("Text copied.")).toBeVisible();
  expect(await answerTo(page, `G == ${await clipboard(page)}`)).toBe("true");
});

test("printed lines have a Copy button, and a selection copies each formula once", async ({ page }) => {
  await buttonIn(await enter(page, "print(1); print(↑)"), "Copy as Text").click();
  await expect.poll(() => clipboard(page)).toBe("1\n↑");
  const answer = await enter(page, "{0|1} + *");
  await answer.locator(".katex").waitFor();
  await answer.locator(".body").selectText();
  await page.keyboard.press("Control+C");
  await expect.poll(async () => (await clipboard(page)).trim()).toBe("1/2*");
});

test("the inputs download as a script that runs, with the good lines of one that failed", async ({ page }) => {
  for (const input of ["nim2,\n2)", "G = ↑\nH = G + G\nmaen(H)", "H + *", "quit"]) await enter(page, input);
  const { name, text } = await downloaded(page, await tool(page, "Download"));
  await openFile(page, name, Buffer.from(text));
  await buttonIn(page, "Run").click();
  await expect(scriptOutput(page).locator("pre")).toHaveText("⇑*");
  await expect(scriptOutput(page).locator(".report")).toHaveCount(0);
});

test("inputs that read a file download with it", async ({ page }) => {
  await openFile(page, "lib.cgt", "k = 2");
  await openFile(page, "private.cgt", "k = 3");
  await turnTo(page, "Prompt");
  await enter(page, 'import "lib.cgt"; k');
  const [download] = await Promise.all([page.waitForEvent("download"), useTool(page, "Download")]);
  const files = unzipSync(await readFile(await download.path()));
  expect(Object.keys(files).sort()).toEqual(["inputs.cgt", "lib.cgt"]);
  expect(strFromU8(files["lib.cgt"])).toBe("k = 2");
});
