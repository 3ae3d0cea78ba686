// A piece of a page that can be run.

import { button, fill, h } from "../dom.ts";
import { code } from "../editor/highlight.ts";
import { inputsOfTranscript } from "../editor/transcript.ts";
import type { Answer } from "../engine/protocol.ts";
import type { Outcome, Session } from "../engine/session.ts";
import { formula } from "../output/formula.ts";
import { inputView } from "../output/input.ts";
import { picture } from "../output/picture.ts";
import type { CellKind } from "./page.ts";

/** The page's pixels to a point, for a position that stands in a sentence. */
const SMALL = 0.8;

/** Runs one input, and shows its outputs in `area`. */
export type Show = (area: HTMLElement, text: string, onAnswer?: (answer: Answer) => void) => Promise<Outcome>;

export interface Cell {
  readonly element: HTMLElement;
  readonly inputs: string[];
  /** Hands over all its inputs at once, so that they keep their turn among those of other cells. */
  run: (show: Show, session: Session) => Promise<unknown>;
}

export interface Actions {
  run: (cell: Cell) => unknown;
  change: (cell: Cell) => unknown;
}

interface Step {
  text: string;
  source: HTMLElement;
  outputs: HTMLElement;
}

/** Until it is run, it shows the answer that was written under it. */
function exchange(written: string): Step {
  const [text = ""] = inputsOfTranscript(written);
  const answer = written.trimEnd().split("\n").slice(text.split("\n").length).join("\n");
  const outputs = h("div", "outputs", answer && h("pre", { class: "written scrolls", tabindex: "0" }, answer));
  return { text, source: inputView(text), outputs };
}

function block(kind: CellKind, written: string, actions: Actions): Cell {
  const steps: Step[] =
    kind === "transcript"
      ? written.split(/^(?=cgt> )/m).map(exchange)
      : [{ text: written, source: h("div", "input", code(written)), outputs: h("div", "outputs") }];
  const controls = h(
    "div",
    "controls",
    button("Run", () => actions.run(cell), "run"),
    button("Edit", () => actions.change(cell), { title: "Try it at a prompt, with the inputs that come before it" }),
  );
  const [first, ...rest] = steps.flatMap(({ source, outputs }) => [source, outputs]);
  const head = h("div", "head", first, controls);
  const element =
    kind === "hidden"
      ? h("div", "cell bare", ...rest, h("details", {}, h("summary", {}, "Code"), head))
      : h("div", `cell ${kind}`, head, ...rest);
  const run = (show: Show): Promise<unknown> => {
    // The text below stays where it is while the answers are away.
    element.style.minHeight = `${String(element.offsetHeight)}px`;
    const runs = steps.map(({ text, outputs }) => {
      // An earlier run may still have something to say, and says it in an area that is no longer in the page.
      const area = h("div");
      fill(outputs, area);
      return show(area, text);
    });
    return Promise.all(runs).finally(() => (element.style.minHeight = ""));
  };
  const cell: Cell = { element, inputs: steps.map(({ text }) => text), run };
  return cell;
}

/** A position that prints as it is written is drawn, and anything else is typeset. */
async function inSentence({ kind, text, latex, svg }: Answer, session: Session): Promise<Node> {
  if (svg !== null) return picture(svg, text, SMALL);
  const isCall = kind === "game" && /^\w+\(/.test(text);
  const parts = isCall ? await session.ask(["drawings", { start: text, steps: [] }]).catch(() => []) : [];
  if (parts.length === 1 && parts[0]?.svg) return picture(parts[0].svg, text, SMALL);
  return latex === null || kind === "string" ? new Text(text) : formula(text, latex);
}

/** Its code stands in the sentence until its value has come, and stays if it is stopped. */
function inline(text: string): Cell {
  const element = h("span", "computed", h("code", {}, text));
  const run = async (show: Show, session: Session): Promise<void> => {
    const [area, answers] = [h("span"), new Array<Answer>()];
    const { error } = await show(area, text, (answer) => answers.push(answer));
    const answer = answers.at(-1);
    if (error && error.stop !== "Interrupted") fill(element, h("code", {}, text), area);
    else if (answer) fill(element, await inSentence(answer, session));
  };
  return { element, inputs: [text], run };
}

/** Puts a cell in place of the code that the build marked. */
export function cellFor(marked: HTMLElement, actions: Actions): Cell {
  const kind = marked.dataset.cell as CellKind;
  const cell = kind === "inline" ? inline(marked.textContent) : block(kind, marked.textContent, actions);
  marked.replaceWith(cell.element);
  return cell;
}
