// One browser serves all the tests of a project, and each has a host of its own, so that it starts with nothing stored.

import { writeFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { By, Key, type WebDriver } from "selenium-webdriver";
import { Host } from "../tests/host.ts";
import { withBrowser } from "./drivers.ts";

export { expect };

const PATIENCE = { timeout: 30_000, intervals: [50, 100, 200] };

export const PROMPT = '[aria-label="Prompt"][contenteditable]';

/** The page as a user has it. Each step waits until it can be taken. */
export class Tab {
  constructor(readonly driver: WebDriver) {}

  async open(address: string): Promise<void> {
    await this.driver.get(address);
  }

  /** Waits for the writes that are under way, as a person's reload would come later than a test's. */
  async reload(): Promise<void> {
    await this.driver.executeScript(async () => {
      const opening = indexedDB.open(`cgt ${location.pathname}`);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const count = opening.result.transaction("records").objectStore("records").count();
      await new Promise((resolve) => (count.onsuccess = resolve));
      opening.result.close();
    });
    // Firefox's driver would reload as Shift does, past the service worker.
    await this.reloadBy(() => this.driver.executeScript("setTimeout(() => location.reload())"));
  }

  async reloadBy(action: () => Promise<unknown>): Promise<void> {
    await this.driver.executeScript("window.isOld = true");
    await action();
    const isNew = () => this.driver.executeScript("return !window.isOld && document.readyState === 'complete'");
    await expect(async () => expect(await isNew()).toBe(true)).toPass(PATIENCE);
  }

  /** The texts of the elements that a selector finds, to be checked until they are as expected. */
  expectTexts(selector: string) {
    const read = (selector: string) => [...document.querySelectorAll(selector)].map((found) => found.textContent);
    return expect.poll(() => this.driver.executeScript<string[]>(read, selector), { ...PATIENCE, message: selector });
  }

  expectText(selector: string, part: string): Promise<void> {
    return this.expectTexts(selector).toContainEqual(expect.stringContaining(part));
  }

  click(target: string | By): Promise<void> {
    const locator = typeof target === "string" ? By.css(target) : target;
    return expect(() => this.driver.findElement(locator).click()).toPass(PATIENCE);
  }

  press(label: string): Promise<void> {
    return this.click(By.xpath(`//button[. = "${label}"]`));
  }

  async turnTo(view: string): Promise<void> {
    await this.click(By.xpath(`//header//a[. = "${view}"]`));
    await this.expectTexts("header [aria-current]").toEqual([view]);
  }

  async pressControl(key: string): Promise<void> {
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  }

  /** Types in place of what an editor holds. */
  async type(selector: string, text: string): Promise<void> {
    await this.click(selector);
    await this.pressControl("a");
    await this.driver.actions().sendKeys(text).perform();
    await this.expectTexts(selector).toEqual([text]);
  }

  async begin(text: string): Promise<void> {
    await this.type(PROMPT, text);
    const count = (await this.driver.findElements(By.css(".log > .entry"))).length;
    await this.press("Run");
    await this.expectTexts(".log > .entry").toHaveLength(count + 1);
  }

  /** Also waits until the input has ended. */
  async enter(text: string): Promise<void> {
    await this.begin(text);
    await this.expectTexts(".log > .entry > [aria-busy]").toEqual([]);
  }
}

export const test = base.extend<{ host: Host; tab: Tab }, { driver: WebDriver }>({
  // eslint-disable-next-line no-empty-pattern
  driver: [({}, use, { project }) => withBrowser(project.name, use), { scope: "worker" }],
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    await host.stop();
  },
  tab: async ({ driver }, use, info) => {
    await use(new Tab(driver));
    if (info.status !== info.expectedStatus) {
      await writeFile(info.outputPath("screen.png"), await driver.takeScreenshot(), "base64");
    }
  },
});
