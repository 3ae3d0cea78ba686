// The main jobs, in Firefox and in WebKit.

import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { Key } from "selenium-webdriver";
import { BUILT } from "../tests/host.ts";
import { expect, PROMPT, test, type Tab } from "./support.ts";

const ANSWERS = ".log .answer pre";
const SCRIPT = '[aria-label="Script"][contenteditable]';
const OUTPUT = '[aria-label="Output"]';

const stored = (name: string) => readFileSync(new URL(`../tests/stored/${name}`, import.meta.url), "utf8").trim();
const site = (name: string) => `.site[aria-label^="${name}"]`;

async function expectHeaps(tab: Tab, sizes: number[]) {
  await tab.expectText(".match", "Your move, as Left.");
  for (const [index, size] of sizes.entries())
    await tab.expectTexts(site(`heap ${index + 1}, counter`)).toHaveLength(size);
}

test("an answer is typeset, and a loop is stopped with the variables kept", async ({ tab, host }) => {
  await tab.open(host.address());
  await tab.type(PROMPT, "{0|1} + 1/4");
  await tab.driver.actions().sendKeys(Key.RETURN).perform();
  await tab.expectTexts(ANSWERS).toEqual(["3/4"]);
  await tab.expectTexts(".log .answer .katex .mfrac").toHaveLength(1);

  await tab.enter("n = 41");
  await tab.begin("while true; x = 1; end");
  await tab.expectText(".log .activity", " s");
  await tab.press("Stop");
  await tab.expectText(".entry > .mark", "Stopped.");
  await tab.enter("n + 1");
  await tab.expectTexts(ANSWERS).toEqual(["3/4", "42"]);
});

test("a script runs, and files and variables outlast a reload", async ({ tab, host }) => {
  await tab.open(host.address("/cgt/#scripts"));
  await tab.press("New");
  await tab.type(SCRIPT, "G = {2|0}; G + G");
  await tab.press("Run");
  await tab.expectTexts(`${OUTPUT} .answer pre`).toEqual(["2"]);
  await tab.turnTo("Prompt");
  await tab.enter("n = 5");
  await tab.reload();
  await tab.enter('import "untitled.cgt"');
  await tab.enter("G + G + n");
  await tab.expectTexts(ANSWERS).toContain("7");
  await tab.turnTo("Scripts");
  await tab.expectTexts(SCRIPT).toEqual(["G = {2|0}; G + G"]);
});

test("a game is won by clicking, and a position is explored", async ({ tab, host }) => {
  await tab.open(host.address());
  await tab.enter("play(nim(1, 3))");
  await tab.click(`.log ${site("heap 2, counter 2")}[aria-disabled=false]`);
  await tab.expectText(".match", "Right moved to nim(0, 1)");
  await tab.click(`.log ${site("heap 2, counter 1")}[aria-disabled=false]`);
  await tab.expectText(".match", "You win.");

  await tab.turnTo("Explore");
  await tab.type('[aria-label="Position"][contenteditable]', "domineering(2, 3)");
  await tab.press("Show");
  await tab.expectTexts(".facts pre").toContain("{2|-1/2}");
  await tab.expectText(".facts svg", "temperature 5/4");
  await tab.click(site("row 1, column 3: empty"));
  await tab.expectTexts(site("row 1, column 3: empty")).toEqual([]);
  await tab.click(site("row 2, column 3: empty"));
  await tab.expectTexts(".facts pre").toContain("±1");
});

test("Share copies a link, which gives the same answers", async ({ tab, host }) => {
  await tab.open(host.address());
  await tab.enter("G = {3|1}; G + G");
  await tab.press("Share");
  await tab.expectText("dialog .holdings", "G = {3|1}; G + G");
  await tab.press("Copy link");
  await tab.expectText(".toast", "Link copied.");
  await tab.click(PROMPT);
  await tab.pressControl("v");
  await tab.expectText(PROMPT, host.address("/cgt/#link/2/"));
  const link = await tab.driver.executeScript<string>(
    `return document.querySelector(arguments[0]).textContent`,
    PROMPT,
  );

  // A copy of the site in another folder has none of this one's work.
  host.sites.set("/reader/", BUILT);
  await tab.open(link.replace("/cgt/", "/reader/"));
  await tab.expectText(".banner", "This came from a link");
  await tab.expectTexts(ANSWERS).toEqual(["4"]);
});

test("a link of version 1 opens", async ({ tab, host }) => {
  await tab.open(host.address() + stored("link-1.txt"));
  await tab.expectTexts(`${OUTPUT} .answer pre`).toContain("7/2");
  await tab.expectText(`${OUTPUT} .answer svg`, "temperature");
  await expectHeaps(tab, [0, 2]);
});

test("work kept in version 1 opens", async ({ tab, host }) => {
  await tab.open(host.address("/elsewhere"));
  await tab.driver.executeScript("Object.assign(localStorage, arguments[0])", JSON.parse(stored("storage-1.json")));
  await tab.open(host.address());
  await tab.expectTexts(ANSWERS).toEqual(["{1*|*}"]);
  await expectHeaps(tab, [0, 4, 4]);
  await tab.turnTo("Scripts");
  await tab.expectTexts(SCRIPT).toEqual(["# my homework↑ + ↑"]);
});

test("the manual opens", async ({ tab, host }) => {
  await tab.open(host.address());
  await tab.turnTo("Manual");
  await tab.expectTexts("article h1").toHaveLength(1);
});

test("after one visit, the page takes a new version and works with no host", async ({ tab, host }, info) => {
  await tab.open(host.address());
  await expect
    .poll(() => tab.driver.executeScript("return navigator.serviceWorker.controller?.state"))
    .toBe("activated");
  expect(host.asked.filter((path) => path.endsWith(".bin"))).toHaveLength(1);

  cpSync(BUILT, info.outputPath("next"), { recursive: true });
  appendFileSync(info.outputPath("next", "service-worker.js"), "\n// The next version");
  host.sites.set("/cgt/", info.outputPath("next"));
  await tab.driver.executeScript("dispatchEvent(new Event('online'))");
  await tab.expectText(".news", "A new version of cgt is ready.");
  await host.stop();
  await tab.reloadBy(() => tab.press("Reload"));
  await tab.expectTexts(".news").toEqual([]);
  await tab.enter("{0|1}");
  await tab.expectTexts(".log .answer .katex .mfrac").toHaveLength(1);
  await tab.turnTo("Manual");
  await tab.expectTexts("article h1").toHaveLength(1);
});
