// One result, with the ways to take it away.

import { button, download, h, paged, type Child } from "../dom.ts";
import { reportOf } from "../engine/failure.ts";
import type { Answer } from "../engine/protocol.ts";
import { alarm, copy } from "../toast.ts";
import { formula } from "./formula.ts";
import { picture } from "./picture.ts";
import { prose } from "./prose.ts";
import { table } from "./table.ts";

const CHARACTERS_AT_ONCE = 20_000;
const ELEMENTS_AT_ONCE = 100;
/** An answer with more characters than these is set in smaller type, and then not typeset at all. */
const [SHORT, TYPESET] = [60, 1200];
const MATHEMATICAL = ["game", "number", "misere", "value", "list", "set", "map"];

/** Gives all the text of an answer that is shortened, or its LaTeX. */
export type Whole = (isLatex: boolean) => Promise<string>;

export function longText(text: string): HTMLElement[] {
  const element = h("pre");
  const starts = Array.from({ length: Math.ceil(text.length / CHARACTERS_AT_ONCE) }, (_, page) => page);
  const part = (page: number): Node => new Text(text.slice(page * CHARACTERS_AT_ONCE, (page + 1) * CHARACTERS_AT_ONCE));
  return [element, paged(element, starts, 1, part)];
}

/** Strings are code rather than mathematics, but an outcome or a relation is not. */
function mathOf({ kind, text, latex, gloss }: Answer): string | undefined {
  const isSymbol = kind === "string" && (gloss !== null || /^\d+\^\{[\d()]+\}$/.test(latex ?? ""));
  const isMathematics = isSymbol || (MATHEMATICAL.includes(kind) && !text.includes('"'));
  return isMathematics && text.length <= TYPESET ? (latex ?? undefined) : undefined;
}

function contents(answer: Answer): Child[] {
  if (answer.table) return table(answer.table);
  if (answer.prose) return prose(answer.prose);
  if (answer.elements) {
    const gallery = h("div", "gallery");
    return [gallery, paged(gallery, answer.elements, ELEMENTS_AT_ONCE, (item) => h("div", {}, ...contents(item)))];
  }
  if (answer.svg === null) return longText(answer.text);
  const drawn = picture(answer.svg, answer.text);
  return answer.kind === "graph" ? [...longText(answer.text), drawn] : [drawn];
}

function copier(label: string, what: string, content: () => string | Promise<string>): HTMLElement {
  return button(label, () => copy(content(), what), { "aria-label": `Copy as ${what}`, title: `Copy as ${what}` });
}

function saver(label: string, name: string, content: () => string | Promise<string>): HTMLElement {
  const save = async (): Promise<void> => {
    try {
      download(name, `${await content()}\n`);
    } catch (error) {
      alarm(`Nothing was downloaded: ${reportOf(error).message}.`);
    }
  };
  return button(label, save, { "aria-label": `Download ${label}`, title: `Download ${label}` });
}

function exports({ kind, text, latex, svg, isShortened }: Answer, whole?: Whole): Child[] {
  if (isShortened && whole) {
    const all = (): Promise<string> => whole(false);
    return [copier("Copy", "Text", all), copier("LaTeX", "LaTeX", () => whole(true)), saver("All", "answer.txt", all)];
  }
  return [
    copier("Copy", "Text", () => text),
    latex !== null && copier("LaTeX", "LaTeX", () => latex),
    svg !== null && saver("SVG", "picture.svg", () => svg),
    latex !== null && kind === "picture" && saver("TikZ", "picture.tex", () => latex),
  ];
}

/** Lines from `print`. More can be added to it, and its button copies them all. */
export class Printed {
  readonly element: HTMLElement;
  private readonly body = h("div", "body");
  private readonly lines: string[] = [];

  constructor(first: string) {
    const copyAll = copier("Copy", "Text", () => this.lines.join("\n"));
    this.element = h("div", "printed", this.body, h("div", "actions", copyAll));
    this.add(first);
  }

  /** For output that is too much to show, which is copied all the same. */
  addUnseen(text: string): void {
    this.lines.push(text);
  }

  add(text: string): void {
    this.lines.push(text);
    this.body.append(...longText(text || " "));
  }
}

export function answerView(answer: Answer, whole?: Whole, ...actions: Child[]): HTMLElement {
  const { text, gloss, isShortened } = answer;
  // What may be wider than the page scrolls, and so must be able to take the focus.
  const isFigure = Boolean(answer.svg ?? answer.table ?? answer.prose ?? answer.elements);
  const math = isFigure ? undefined : mathOf(answer);
  const body = h(
    "div",
    { class: "body", ...((isFigure || math !== undefined) && { tabindex: "0" }) },
    math !== undefined && formula(text, math),
    ...contents(answer),
    gloss !== null && h("span", "gloss", gloss),
    isShortened && h("p", "note", "This is only its start. Copy and All give the whole of it."),
  );
  const element = h("div", "answer", body);
  element.classList.toggle("short", !isFigure && text.length <= SHORT && !text.includes("\n"));
  element.classList.toggle("typeset", math !== undefined);
  const toggle = (): void => {
    plain.ariaPressed = String(!element.classList.toggle("typeset"));
  };
  const plain = button("Text", toggle, { "aria-pressed": "false", title: "Show it as plain text" });
  element.append(h("div", "actions", ...actions, math !== undefined && plain, ...exports(answer, whole)));
  return element;
}
