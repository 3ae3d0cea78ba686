// Typeset mathematics. To a screen reader and to the clipboard it is the plain text, which cgt can read back.

import { h } from "../dom.ts";

let katex: typeof import("./katex.ts") | undefined;

/** KaTeX comes beside the engine, so that the first answer is seldom seen as plain text. */
export async function loadTypesetter(): Promise<void> {
  katex ??= await import("./katex.ts").catch(() => undefined);
}

/** The text stands until KaTeX has come, and stays if that cannot set it. */
export function formula(text: string, math: string): HTMLElement {
  const element = h("span", "formula", text);
  const typeset = (): void => {
    const set = h("span", { "aria-hidden": "true" });
    try {
      // A line may also break after a comma, unless that is part of some text.
      const breakable = math.includes("\\text") ? math : math.replaceAll(", ", ",\\allowbreak ");
      if (!katex) return;
      katex.render(breakable, set, { strict: "ignore", output: "html" });
    } catch {
      return;
    }
    element.replaceChildren(set);
    element.dataset.text = element.ariaLabel = text;
    element.role = "math";
  };
  if (katex) typeset();
  else void loadTypesetter().then(typeset);
  return element;
}

/** Makes a selection with formulas in it copy each as its plain text. */
export function copyFormulasAsText(event: ClipboardEvent): void {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const around = (node: Node): Element | null | undefined =>
    (node instanceof Element ? node : node.parentElement)?.closest(".formula[data-text]");
  const [first, last] = [around(range.startContainer), around(range.endContainer)];
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = h("div", "unseen", range.cloneContents());
  const formulas = copy.querySelectorAll<HTMLElement>(".formula[data-text]");
  if (formulas.length === 0) return;
  // An answer has its plain text beside its formula.
  for (const one of formulas) one.replaceWith(one.nextElementSibling?.matches("pre") ? "" : (one.dataset.text ?? ""));
  for (const control of copy.querySelectorAll(".actions, .sign")) control.remove();
  for (const answer of copy.querySelectorAll(".typeset")) answer.classList.remove("typeset");
  // Only what is in the page has its line breaks worked out.
  document.body.append(copy);
  event.clipboardData?.setData("text/plain", copy.innerText);
  event.preventDefault();
  copy.remove();
}
