import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { buttonIn, enter, expect, test, useTool } from "./support.ts";

const INPUTS = [
  "maen(*)",
  "{0|1} + ↑",
  "help",
  "explain({-1/2, *|1})",
  "thermograph(±1)",
  'table([[k for k in 1..40]], ["c" + str(k) for k in 1..40])',
  'play(nim(12) + hackenbush("BR G") + domineering(2, 9))',
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
] as const) {
  test(`each view is accessible and fits, in ${colorScheme} at ${width} pixels`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 740 });
    const check = async (sign: string) => {
      await page.locator(sign).first().waitFor();
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect.soft(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    };
    await page.goto("");
    await check(".live-game .site");
    for (const input of INPUTS) await enter(page, input);
    await check(".match .site");
    for (const name of ["Share", "Your work"]) {
      await useTool(page, name);
      await check("dialog");
      await page.keyboard.press("Escape");
    }
    await page.goto("#explore");
    await check(".badge:not(:empty)");
    await page.goto("#scripts");
    await buttonIn(page, "Run").click();
    await check(".answer");
    await page.goto("#manual/rulesets");
    await check(".transcript");
  });
}

test("the choice of dark outlasts a reload", async ({ page }) => {
  await page.goto("");
  await buttonIn(page, "Switch between light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("all the code is under 2.5 MB compressed", () => {
  const folder = new URL("../dist/assets/", import.meta.url);
  const code = readdirSync(folder).filter((name) => /\.(bin|js|css)$/.test(name));
  const sizes = code.map((name) => gzipSync(readFileSync(new URL(name, folder))).length);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThan(2_500_000);
});
