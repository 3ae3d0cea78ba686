import { h } from "../dom.ts";
import { code } from "../editor/highlight.ts";

export function inputView(text: string): HTMLElement {
  return h("div", "input", h("span", { class: "sign", "aria-hidden": "true" }, "cgt>"), code(text));
}
