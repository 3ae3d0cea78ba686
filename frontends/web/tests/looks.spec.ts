// How answers look: their size, their contrast, and their fit on a phone.

import type { Locator } from "@playwright/test";
import { buttonIn, enter, expect, PHONE, promptOf, test } from "./support.ts";

test.beforeEach(async ({ page }) => {
  await page.goto("");
  await promptOf(page).waitFor();
});

const FIGURES = [
  "heat_map([[a ⊕ b for b in 0..7] for a in 0..7], 0..7, 0..7)",
  "heat_map([[a - b for b in 0..5] for a in 0..5])",
  "game_graph(nim(1, 2))",
  "plot({{5|3}, 4|{0|-4}}, ±1, {3|1}, {2|-1}, ±3)",
  "tree({1|↑})",
  'show(hackenbush("BRG RB"))',
  'show(clobber("xo|ox"))',
  'show(toads_and_frogs("TT.FF"))',
  'show(snort(path_graph(3), "L.R"))',
  'show(domineering("..#|..."))',
];

/** The least contrast, as WCAG defines it, of any text and of any line with what lies under it. */
function leastContrast(area: Locator) {
  return area.evaluate((area) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    const luminance = (layers: string[]) => {
      for (pen.fillStyle of layers) pen.fillRect(0, 0, 1, 1);
      const linear = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    };
    const contrast = (under: string[], ink: string) => {
      const [a, b] = [luminance(under) + 0.05, luminance([...under, ink]) + 0.05];
      return Math.max(a / b, b / a);
    };
    const paper = (element: Element | null): string[] =>
      element ? [...paper(element.parentElement), getComputedStyle(element).backgroundColor] : [];
    const shapes = [...area.querySelectorAll<SVGGeometryElement>("rect, circle, ellipse, path, polygon")];
    const fillsUnder = (text: Element) => {
      const { x, y, width, height } = text.getBoundingClientRect();
      const middle = new DOMPoint(x + width / 2, y + height / 2);
      const isUnder = (shape: SVGGeometryElement) =>
        shape.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING &&
        shape.isPointInFill(middle.matrixTransform(shape.getScreenCTM()!.inverse()));
      return shapes
        .filter(isUnder)
        .map((shape) => getComputedStyle(shape).fill)
        .filter((fill) => fill !== "none");
    };
    const texts = [...area.querySelectorAll("text, li span")].map((text) => {
      const { fill, color } = getComputedStyle(text);
      return contrast([...paper(text), ...fillsUnder(text)], text instanceof SVGElement ? fill : color);
    });
    // Pale lines are only guides, such as a thermograph's grid.
    const lines = [...area.querySelectorAll("[stroke^='#']:not([stroke='#CCCCCC'], [stroke='#FFFFFF'])")].map((line) =>
      contrast(paper(line), getComputedStyle(line).stroke),
    );
    return { text: Math.min(...texts), line: Math.min(...lines), count: texts.length + lines.length };
  });
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`figures and completions can be read in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    for (const input of FIGURES) {
      const { text, line, count } = await leastContrast((await enter(page, input)).locator("svg"));
      expect.soft(count, input).toBeGreaterThan(0);
      expect.soft(text, input).toBeGreaterThan(4.5);
      expect.soft(line, input).toBeGreaterThan(3);
    }
    await promptOf(page).pressSequentially("nim_");
    await expect(page.getByRole("option").first()).toBeVisible();
    await page.keyboard.press("ArrowDown");
    const { text, count } = await leastContrast(page.getByRole("listbox"));
    expect(count).toBeGreaterThan(2);
    expect(text).toBeGreaterThan(4.5);
  });
}

test("an answer is typeset, larger than its input, with its text a click away", async ({ page }) => {
  const answer = await enter(page, "{0|1}");
  const size = (part: Locator) => part.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  await expect(answer.locator(".mfrac")).toBeVisible();
  expect(await size(answer.locator(".katex"))).toBeGreaterThan(1.5 * (await size(page.locator(".input > code"))));
  await expect(answer.locator("pre")).toBeHidden();
  await buttonIn(answer, "Text").click();
  await expect(answer.locator("pre")).toBeVisible();
  await expect(answer.locator(".mfrac")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use(PHONE);
  const overflow = (output: Locator) => output.locator(".body").evaluate((body) => body.scrollWidth - body.clientWidth);

  test("help reflows, and starts with what to try", async ({ page }) => {
    const help = await enter(page, "help");
    await expect(help).toHaveText(/^Type a game, and get its value/);
    expect(await overflow(help)).toBe(0);
    expect(await overflow(await enter(page, "help(mean)"))).toBe(0);
  });

  test("a wide result has a shadow on the side that scrolls", async ({ page }) => {
    const edge = async (input: string) => {
      const body = (await enter(page, input)).locator(".body");
      const { x, y, width } = (await body.boundingBox())!;
      return (await page.screenshot({ clip: { x: x + width - 4, y: y + 1, width: 2, height: 2 } })).toString("hex");
    };
    expect(await edge("table([[k for k in 1..40]])")).not.toBe(await edge("table([[1]])"));
  });
});
