// What the first release stored still opens.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  answers,
  editorOf,
  expect,
  fileMenu,
  promptOf,
  reload,
  scriptOutput,
  sharedLink,
  test,
  turnTo,
  useTool,
} from "./support.ts";

/** The release made these files. Never change them. */
const stored = (name: string) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8").trim();

/** These two were made in version 1 of the formats. Never change them. */
const LINK_1 =
  "#link/1/eJxNkL9OxDAMxl8l8nQHFeJga8Xc5VhZ6A2hda-R8k-JqwuqsrLzijwJTnvi2Gzny-efvwXQUlAYoX5fgDAR1KCMd4FEB7N_6M_UQWdbcS_uIFd_miRexKERl0lpFBRmbEQZpUagHaCCSM57HKBeuJSEhvfwkkMFBmOUZyx7LGEIsyfW5X_eXsvPnVVmlyrxvN-zm5HUTwVygcfNEv2GXLQY-NMRR2KlsgMmqJ_yqYJRhUi3pzmuwg9HUxHGV8UD5hiljsjEk7vEN6lnHpWDct489DUcK02B3jJhgytsy1f_fH13Foock9cuSFLOFk5uA5-7dlAybNdoNvhT5roPytPNNv8CMQaEOg";
const STORAGE_1 = {
  "cgt/1/entry/001798540000000-abcdef": '{"text":"import \\"up.cgt\\"\\nG + *"}',
  "cgt/1/entry/001798540000001-abcdef":
    '{"text":"x = 1; while true; x = x; end","stopped":{"statements":1,"message":"interrupted"}}',
  "cgt/1/entry/001798540000002-abcdef":
    '{"text":"play(nim(x, 3))","matches":{"0":{"steps":[{"player":"Left","index":2}],"first":"Left","user":"both","isMisere":false,"showsValue":true}}}',
  "cgt/1/file/up.cgt": '"G = ↑\\n"',
  "cgt/1/exploration": '{"expression":"G + G","steps":[]}',
  "cgt/1/script": '"up.cgt"',
  "cgt/1/history": '["earlier"]',
};

async function expectVersion1(page: Page) {
  await turnTo(page, "Prompt");
  await expect(answers(page)).toHaveText("↑*");
  await expect(page.locator(".match")).toContainText("Your move, as Right.Value: 0");
  await turnTo(page, "Explore");
  await expect(page.locator(".facts pre")).toHaveText("⇑");
  await turnTo(page, "Scripts");
  await expect(editorOf(page)).toHaveText("G = ↑");
}

test("a link of version 1 opens whole", async ({ page }) => {
  await page.goto(LINK_1);
  await expectVersion1(page);
});

test("work kept in version 1 opens whole", async ({ page }) => {
  await page.addInitScript((kept) => Object.assign(localStorage, kept), STORAGE_1);
  await page.goto("");
  await promptOf(page).press("ArrowUp");
  await expect(promptOf(page)).toHaveText("earlier");
  await expectVersion1(page);
});

const heap = (page: Page, number: number) => page.locator(`.site[aria-label^="heap ${number}, counter"]`);

test("a lesson's link opens with its picture and its game, and can be shared again", async ({ page, reader }) => {
  const expectLesson = async (page: Page) => {
    await expect(fileMenu(page)).toHaveValue("my_hot_and_cold.cgt");
    await expect(scriptOutput(page).locator(".answer pre").last()).toHaveText("7/2");
    await expect(scriptOutput(page).locator(".answer svg").last()).toContainText("temperature");
    await expect(scriptOutput(page).locator(".match")).toContainText("Your move, as Left.");
    await expect(heap(page, 1)).toHaveCount(0);
    await expect(heap(page, 2)).toHaveCount(2);
  };
  await page.goto(stored("link-1.txt"));
  await expectLesson(page);
  await reader.goto(await sharedLink(page));
  await expectLesson(reader);
});

test("a student's storage is moved once, and the old copy is left alone", async ({ page }) => {
  const old = JSON.parse(stored("storage-1.json"));
  await page.addInitScript((kept) => Object.assign(localStorage, kept), old);
  await page.goto("");
  await expect(answers(page)).toHaveText("{1*|*}");
  await expect(page.locator(".match")).toContainText("Your move, as Left.");
  for (const [index, size] of [0, 4, 4].entries()) await expect(heap(page, index + 1)).toHaveCount(size);
  await useTool(page, "Clear");
  await reload(page);
  await expect(page.locator(".suggestion").first()).toBeVisible();
  await turnTo(page, "Scripts");
  await expect(fileMenu(page)).toHaveValue("my_hot_and_cold.cgt");
  await expect(editorOf(page)).toHaveText("# my homework↑ + ↑");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(old);
});
