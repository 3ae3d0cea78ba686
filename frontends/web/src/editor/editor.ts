// What the prompt, the explorer's field and the script editor have in common.

import { history, historyKeymap, isolateHistory, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, tooltips } from "@codemirror/view";
import { button, h } from "../dom.ts";
import type { Session } from "../engine/session.ts";
import { openBrackets } from "./brackets.ts";
import { completion } from "./completion.ts";
import { highlighting } from "./highlight.ts";
import { indentation } from "./indentation.ts";
import { withoutPrompts } from "./transcript.ts";

const KEYS = {
  "↑": "up",
  "↓": "down",
  "∗": "star",
  "±": "plus or minus",
  "‖": "confused with",
  "{": "left brace",
  "|": "bar",
  "}": "right brace",
};

/** Brackets are not matched in a longer text, such as a file of data. */
const MATCHED = 100_000;

const unclosedBrackets = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const open = doc.length > MATCHED ? [] : openBrackets(doc.toString());
  return Decoration.set(open.map(({ at }) => Decoration.mark({ class: "unclosed" }).range(at, at + 1)));
});

export function language(label: string, session: Session): Extension {
  return [
    history(),
    highlighting,
    bracketMatching(),
    unclosedBrackets,
    completion(session),
    indentation,
    EditorView.clipboardInputFilter.of(withoutPrompts),
    tooltips({ parent: document.body }),
    keymap.of([...standardKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export function onEdit(listen: (text: string) => void): Extension {
  return EditorView.updateListener.of((update) => {
    if (update.docChanged) listen(update.state.doc.toString());
  });
}

export function setText(view: EditorView, text: string): void {
  const insert = view.state.toText(text);
  const changes = { from: 0, to: view.state.doc.length, insert };
  view.dispatch({ changes, selection: { anchor: insert.length }, annotations: isolateHistory.of("full") });
}

/** Buttons for the symbols that a phone's keyboard hides. */
export function symbolKeys(view: EditorView): HTMLElement {
  const key = ([symbol, name]: [string, string]): HTMLElement => {
    const type = (): void => {
      view.dispatch(view.state.replaceSelection(symbol));
      view.focus();
    };
    return button(symbol, type, { "aria-label": `Type ${name}`, title: name, tabindex: "-1" });
  };
  const keys = h("div", { class: "keys", role: "group", "aria-label": "Symbols" }, ...Object.entries(KEYS).map(key));
  // The editor keeps the focus, so that a phone's keyboard stays open.
  keys.addEventListener("mousedown", (event) => {
    event.preventDefault();
  });
  return keys;
}
