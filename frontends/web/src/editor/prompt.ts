// The line on which the user types.

import { closeCompletion } from "@codemirror/autocomplete";
import { insertNewlineKeepIndent } from "@codemirror/commands";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { button, h } from "../dom.ts";
import { hasEngineArrived } from "../engine/module.ts";
import { reader } from "../engine/session.ts";
import type { Desk } from "../store/desk.ts";
import { Text } from "../store/records.ts";
import { looksUnfinished } from "./brackets.ts";
import { language, onEdit, setText, symbolKeys } from "./editor.ts";
import { Hint } from "./hint.ts";
import { History } from "./history.ts";
import { withoutPrompts } from "./transcript.ts";

/** An input that takes longer than this to read is run, and gets its answer or its error there. */
const READING_MS = 400;

async function isUnfinished(text: string): Promise<boolean> {
  // Two empty lines give up on a statement.
  if (text.trimStart().startsWith(":") || /\n *\n *$/.test(text)) return false;
  if (!hasEngineArrived()) return looksUnfinished(text);
  return reader.ask(["isUnfinished", text], { patience: READING_MS }).catch(() => false);
}

export class Prompt {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly history: History;
  private readonly hint: Hint;
  /** The text at which Enter was pressed, until the engine has read it. */
  private undecided: string | undefined;

  constructor(
    private readonly desk: Desk,
    private readonly onInput: (text: string) => void,
  ) {
    this.history = new History(desk);
    this.hint = new Hint(desk.session);
    const keys = keymap.of([
      { key: "Enter", run: (): boolean => this.enter(), shift: insertNewlineKeepIndent },
      { key: "Mod-Enter", run: (): boolean => this.submit(this.text) },
      { key: "ArrowUp", run: (): boolean => this.recall(-1) },
      { key: "ArrowDown", run: (): boolean => this.recall(1) },
    ]);
    this.view = new EditorView({
      doc: desk.read("draft", Text) ?? "",
      extensions: [
        keys,
        language("Prompt", desk.session),
        placeholder("Try {1|0} + *"),
        EditorView.contentAttributes.of({ enterkeyhint: "go" }),
        onEdit((text) => {
          this.edited(text);
        }),
      ],
    });
    this.view.dispatch({ selection: { anchor: this.view.state.doc.length } });
    const run = (): void => {
      this.submit(this.text);
      this.focus();
    };
    const sign = h("span", { class: "sign", "aria-hidden": "true" }, "cgt>");
    const field = h("div", "field", sign, this.view.dom, button("Run", run, "primary"));
    this.element = h("div", "prompt", field, h("div", "under-field", this.hint.element, symbolKeys(this.view)));
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  focus(): void {
    this.view.focus();
  }

  /** Puts text on the line. What was there can be recalled. */
  offer(text: string): void {
    if (this.text.trim()) this.history.add(this.text);
    setText(this.view, text);
    this.focus();
  }

  /** Puts back an input that has failed, unless more has been typed. It is selected, so that typing replaces it. */
  takeBack(text: string): void {
    if (this.text === "")
      this.view.dispatch({ changes: { from: 0, insert: text }, selection: { anchor: 0, head: text.length } });
  }

  run(text: string): void {
    this.history.add(text);
    this.onInput(text);
  }

  private enter(): boolean {
    const { doc, selection } = this.view.state;
    const isInsideBlock = doc.lines > 1 && selection.main.empty && doc.sliceString(selection.main.head).trim() !== "";
    if (isInsideBlock) return insertNewlineKeepIndent(this.view);
    if (this.undecided === undefined) void this.decide();
    else if (this.undecided !== this.text) insertNewlineKeepIndent(this.view);
    return true;
  }

  private async decide(): Promise<void> {
    const [text, cursor] = [this.text, this.view.state.selection.main.head];
    closeCompletion(this.view);
    this.undecided = text;
    const needsMore = await isUnfinished(withoutPrompts(text));
    this.undecided = undefined;
    // More may have been typed in the meantime.
    if (!this.text.startsWith(text)) return;
    if (!needsMore) this.submit(text);
    else if (this.text === text) insertNewlineKeepIndent(this.view);
    else this.view.dispatch({ changes: { from: cursor, insert: "\n" } });
  }

  /** Runs the start of what is on the line. */
  private submit(text: string): boolean {
    if (text.trim()) this.run(withoutPrompts(text).trimEnd());
    this.view.dispatch({ changes: { from: 0, to: text.length } });
    return true;
  }

  private recall(direction: -1 | 1): boolean {
    const { doc, selection } = this.view.state;
    if (doc.lineAt(selection.main.head).number !== (direction < 0 ? 1 : doc.lines)) return false;
    const text = this.history.step(direction, this.text);
    if (text !== undefined) setText(this.view, text);
    return text !== undefined;
  }

  private edited(text: string): void {
    this.desk.write("draft", text || undefined);
    this.hint.update(text, this.view.state.selection.main.head);
  }
}
