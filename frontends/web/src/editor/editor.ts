// What the prompt, the explorer's field and the script editor have in common.

import { history, historyKeymap, indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, tooltips } from "@codemirror/view";
import { button, h } from "../dom.ts";
import type { Session } from "../engine/session.ts";
import { openBrackets } from "./brackets.ts";
import { completion } from "./completion.ts";
import { highlighting } from "./highlight.ts";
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

/** In a block, Tab indents, and Escape before it leaves. On a single line it moves on, as it does everywhere else. */
const indenting = keymap.of([
  {
    key: "Tab",
    run: (view): boolean => view.state.doc.lines > 1 && indentMore(view),
    shift: (view): boolean => view.state.doc.lines > 1 && indentLess(view),
  },
]);

export function language(label: string, session: Session): Extension {
  return [
    history(),
    highlighting,
    bracketMatching(),
    unclosedBrackets,
    completion(session),
    indenting,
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
  view.dispatch({ changes, selection: { anchor: insert.length } });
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
