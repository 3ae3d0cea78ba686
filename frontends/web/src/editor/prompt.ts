// The line on which the user types.

import { closeCompletion } from "@codemirror/autocomplete";
import { insertNewlineAndIndent } from "@codemirror/commands";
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

/** A press of Enter: where the text and the cursor then ended, and whether a new line has been begun there. */
interface Press {
  end: number;
  cursor: number;
  isBroken: boolean;
}

export class Prompt {
  readonly element: HTMLElement;
  private readonly view: EditorView;
  private readonly history: History;
  private readonly hint: Hint;
  /** Each stays until the engine has read the text before it. */
  private readonly undecided: Press[] = [];

  constructor(
    private readonly desk: Desk,
    private readonly onInput: (text: string) => void,
  ) {
    this.history = new History(desk);
    this.hint = new Hint(desk.session);
    const keys = keymap.of([
      { key: "Enter", run: (): boolean => this.enter(), shift: insertNewlineAndIndent },
      { key: "Mod-Enter", run: (): boolean => this.submit(this.text) },
      { key: "ArrowUp", run: (): boolean => this.recall(-1) },
      { key: "ArrowDown", run: (): boolean => this.recall(1) },
    ]);
    this.view = new EditorView({
      doc: desk.read("draft", Text) ?? "",
      extensions: [
        EditorView.domEventObservers({ keydown: () => this.breakLine() }),
        keys,
        language("Prompt", desk.session),
        placeholder("Try {1|0} + *"),
        EditorView.contentAttributes.of({ enterkeyhint: "go" }),
        EditorView.updateListener.of(({ changes }) => {
          for (const press of this.undecided)
            [press.end, press.cursor] = [changes.mapPos(press.end), changes.mapPos(press.cursor)];
        }),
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
    const isAtEnd = doc.sliceString(selection.main.to).trim() === "";
    if (doc.lines > 1 && selection.main.empty && !isAtEnd) return insertNewlineAndIndent(this.view);
    closeCompletion(this.view);
    if (this.undecided.push({ end: doc.length, cursor: selection.main.head, isBroken: false }) === 1)
      void this.decide();
    return true;
  }

  /** What is typed while the engine still reads the line before belongs on a new one. */
  private breakLine(): void {
    const [press, { doc, selection }] = [this.undecided.at(-1), this.view.state];
    if (press?.isBroken !== false || selection.main.from !== doc.length) return;
    press.isBroken = true;
    insertNewlineAndIndent(this.view);
  }

  private async decide(): Promise<void> {
    for (let press; (press = this.undecided[0]); this.undecided.shift()) {
      const text = this.text.slice(0, press.end);
      const needsMore = await isUnfinished(withoutPrompts(text));
      if (this.text.slice(0, press.end) !== text) continue;
      if (!needsMore) this.submit(text);
      else if (press.isBroken) continue;
      else if (this.view.state.selection.main.head === press.cursor) insertNewlineAndIndent(this.view);
      else this.view.dispatch({ changes: { from: press.cursor, insert: "\n" } });
    }
  }

  /** Runs the start of what is on the line. */
  private submit(text: string): boolean {
    if (text.trim()) this.run(withoutPrompts(text).trimEnd());
    this.view.dispatch({ changes: { from: 0, to: text.length + this.text.slice(text.length).search(/\S|$/) } });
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
