// Workings and help.

import { h, paged, withCode, type Child } from "../dom.ts";
import type { ProseLine } from "../engine/protocol.ts";
import { formula } from "./formula.ts";
import { picture } from "./picture.ts";

const LINES_AT_ONCE = 300;
/** A longer formula could not be broken across lines, and reads better as text. */
const TYPESET = 400;

function line({ indent, isVerbatim, runs }: ProseLine): HTMLElement {
  const pieces = runs.flatMap(({ text, math, svg }): Child[] => {
    if (svg) return [picture(svg, text)];
    if (math !== null) return [math.length <= TYPESET ? formula(text, math) : text];
    return isVerbatim ? [text] : withCode(text);
  });
  const element = h("div", isVerbatim ? "verbatim" : "sentence", ...pieces);
  element.style.setProperty("--indent", String(indent));
  return element;
}

export function prose(lines: ProseLine[]): HTMLElement[] {
  const element = h("div", "prose");
  return [element, paged(element, lines, LINES_AT_ONCE, line)];
}
