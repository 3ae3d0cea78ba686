// A line is indented like the one above it, and more or less where a block opens or closes.

import { indentLess, indentMore } from "@codemirror/commands";
import { indentOnInput, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { opensSomething } from "./brackets.ts";

const PART = /^\s*(elif|else)\b/;
const CLOSER = /^\s*(end|elif|else)\b/;

const byBlocks = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  if (line.from === 0) return 0;
  // Where Enter is about to break a line, its first half is the line above.
  const above = context.lineAt(line.from === context.simulatedBreak ? line.from : line.from - 1, -1).text;
  const steps = Number(opensSomething(above) || PART.test(above)) - Number(CLOSER.test(line.text));
  return Math.max(0, context.countColumn(above, above.search(/\S|$/)) + steps * context.unit);
});

export const indentation: Extension = [
  byBlocks,
  indentOnInput(),
  // One more letter shows that the word was a name after all.
  EditorState.languageData.of(() => [{ indentOnInput: /^\s*(end|elif|else)\w?$/ }]),
  // In a block, Tab indents, and Escape before it leaves. On a single line it moves on, as it does everywhere else.
  keymap.of([
    {
      key: "Tab",
      run: (view): boolean => view.state.doc.lines > 1 && indentMore(view),
      shift: (view): boolean => view.state.doc.lines > 1 && indentLess(view),
    },
  ]),
];
