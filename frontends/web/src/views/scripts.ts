// An editor for scripts and data files, beside the output of the last run.

import { setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { MatchView } from "../board/match.ts";
import { button, chooser, download, fill, h } from "../dom.ts";
import { language, onEdit, symbolKeys } from "../editor/editor.ts";
import { reportOf } from "../engine/failure.ts";
import type { Notice, Report } from "../engine/protocol.ts";
import { reader, Session, type Outcome } from "../engine/session.ts";
import { runInto } from "../output/run.ts";
import type { Desk } from "../store/desk.ts";
import { ScriptPlay, Text, type Bundle, type MatchState } from "../store/records.ts";
import { store } from "../store/store.ts";
import { alarm, offerUndo, toast } from "../toast.ts";
import { lessons } from "./lessons.ts";
import { shareButton } from "./share.ts";
import type { View } from "./view.ts";

/** The user's own files have no folder, so these names are free. */
const LESSON = "lessons/";
const FIRST_LESSON = `${LESSON}basics/star_and_up.cgt`;
const MARK = "\ufeff";
const BYTE_ORDER_MARKS = ["239,187", "255,254", "254,255"];

function lastPart(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** A file as the editor holds it, with no byte-order mark and one kind of line end. */
function editable(stored: string): string {
  return stored.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

/** An edited text with the mark and the line ends that its file had. */
function asStored(text: string, before: string): string {
  return (before.startsWith(MARK) ? MARK : "") + (/^[^\n]*\r\n/.test(before) ? text.replaceAll("\n", "\r\n") : text);
}

export class ScriptsView implements View {
  readonly element: HTMLElement;
  readonly tools: HTMLElement[];
  private readonly menu = h("select", { "aria-label": "File" });
  private readonly outdated = h("p", { class: "outdated", hidden: "" }, "The script has changed since this was run.");
  private readonly editor = new EditorView();
  private readonly output = h("div", { class: "outputs", role: "log", "aria-label": "Output" });
  private readonly session = new Session({
    files: () => this.files,
    save: (name, text) => this.desk.save(name, text),
  });
  private name = FIRST_LESSON;
  /** The run whose output is shown. */
  private shownRun: Promise<Outcome> | undefined;
  private ranText = "";
  private boards = new Map<number, MatchView>();
  private isTyping = false;

  /** It follows the store until the signal is aborted. */
  constructor(
    private readonly desk: Desk,
    signal: AbortSignal,
  ) {
    this.tools = [
      shareButton(
        () => this.bundle(),
        () => desk.files(),
      ),
      button("New", () => this.load(desk.addFile("untitled.cgt", ""))),
      chooser("Open…", (files) => this.openFiles(files), { multiple: "" }),
      button("Download", () => download(lastPart(this.name), this.stored(this.name) ?? "")),
      button("Rename…", () => this.rename()),
      // The second half of a double click would delete the next file too.
      button("Delete", ({ detail }) => detail < 2 && this.remove()),
    ];
    this.menu.addEventListener("change", () => this.load(this.menu.value));
    const run = button("Run", () => this.run(), { class: "primary", title: "Ctrl-Enter" });
    const source = h("div", "source", h("div", "controls", this.menu, run), this.editor.dom, symbolKeys(this.editor));
    this.element = h("div", "scripts", h("h1", "unseen", "Scripts"), h("div", "panes", source, this.output));
    const script = desk.read("script", Text);
    this.load(script ?? FIRST_LESSON);
    desk.watch("file/", signal, (names, isOwn) => this.followFiles(names, isOwn));
    desk.watch("script-play", signal, (_, isOwn) => !isOwn && this.followPlay());
    store.watchFailures(() => this.listFiles(), signal);
    signal.addEventListener("abort", () => this.session.reset());
    if (this.play ?? (desk.route && script !== undefined)) void this.run(this.play?.matches, desk.route !== "");
  }

  /** The route may name a file, as `lessons/basics/star_and_up.cgt` does. */
  open(route: string[]): void {
    const name = route.join("/");
    if (name && name !== this.name && this.stored(name) !== undefined) this.load(name);
    // Or a reload would go back to that file.
    if (name) history.replaceState(null, "", `#${this.desk.route}scripts`);
  }

  stop(): void {
    this.session.stop();
  }

  private get text(): string {
    return this.editor.state.doc.toString();
  }

  private get files(): Record<string, string> {
    return { ...this.desk.files(), [this.name.normalize()]: this.stored(this.name) ?? "" };
  }

  private get play(): ScriptPlay | undefined {
    const play = this.desk.read("script-play", ScriptPlay);
    return play?.text === this.text ? play : undefined;
  }

  private get isLesson(): boolean {
    return this.name.startsWith(LESSON);
  }

  private stored(name: string): string | undefined {
    return this.desk.file(name) ?? (name.startsWith(LESSON) ? lessons.get(name.slice(LESSON.length)) : undefined);
  }

  private stateOf(stored: string): EditorState {
    const run = (): boolean => {
      void this.run();
      return true;
    };
    const extensions = [
      keymap.of([{ key: "Mod-Enter", run }]),
      language("Script", reader),
      lineNumbers(),
      placeholder("Write a script, and press Run."),
      onEdit((text) => this.edited(text)),
    ];
    return EditorState.create({ doc: editable(stored), extensions });
  }

  private load(name: string): void {
    this.choose(this.stored(name) === undefined ? FIRST_LESSON : name);
    this.editor.setState(this.stateOf(this.stored(this.name) ?? ""));
    this.session.reset();
    this.shownRun = undefined;
    fill(this.output, h("p", "note", "Press Run, and the results appear here."));
  }

  private choose(name: string): void {
    this.name = name;
    this.desk.write("script", name);
    this.listFiles();
  }

  private listFiles(): void {
    const isUnsaved = (name: string): boolean => store.hasFailed(this.desk.key(`file/${name}`));
    const option = (value: string): HTMLElement =>
      h("option", { value }, lastPart(value), isUnsaved(value) && " (not saved)");
    const group = (label: string, names: string[]): HTMLElement | false =>
      names.length > 0 && h("optgroup", { label }, ...names.map(option));
    const topics = Map.groupBy([...lessons.keys()], (path) => path.split("/")[0]);
    const groups = [...topics].map(([topic = "", paths]) =>
      group(
        `Lessons: ${topic}`,
        paths.map((path) => LESSON + path),
      ),
    );
    fill(this.menu, group("Your files", this.desk.fileNames()), ...groups);
    this.menu.value = this.name;
  }

  /** The file in the editor may have been changed, renamed or deleted elsewhere, and to type on here would undo that. */
  private followFiles(names: string[], isOwn: boolean): void {
    if (this.isTyping) return;
    const [name, stored] = [this.name, this.stored(this.name)];
    if (stored === undefined) {
      const renamed = names.find((other) => editable(this.desk.file(other) ?? `${this.text} `) === this.text);
      if (renamed === undefined) this.load(this.desk.fileNames()[0] ?? FIRST_LESSON);
      else this.choose(renamed);
      if (!isOwn) toast(`Another tab has ${renamed === undefined ? `moved ${name} to the bin` : `renamed ${name}`}.`);
    } else if (names.includes(name) && editable(stored) !== this.text) {
      this.editor.setState(this.stateOf(stored));
      this.markOutput();
    }
    this.listFiles();
  }

  private markOutput(): void {
    this.outdated.hidden = this.text === this.ranText;
  }

  private followPlay(): void {
    for (const [rank, board] of this.boards) {
      const state = this.play?.matches[rank];
      if (state) board.follow(state);
    }
  }

  private edited(text: string): void {
    this.isTyping = true;
    if (this.isLesson) {
      this.choose(this.desk.addFile(`my_${lastPart(this.name)}`, text));
      toast(`Your copy is ${this.name}. The lesson stays as it was.`);
    } else {
      this.desk.keepFile(this.name, asStored(text, this.stored(this.name) ?? ""));
    }
    this.isTyping = false;
    this.markOutput();
  }

  /** A file takes the place of one of its name, so that scripts read the corrected data. The old one goes to the bin. */
  private async openFiles(files: File[]): Promise<void> {
    for (const file of files) {
      try {
        const bytes = new Uint8Array(await file.arrayBuffer());
        const text =
          (BYTE_ORDER_MARKS.includes(bytes.subarray(0, 2).join()) ? MARK : "") + (await reader.ask(["decode", bytes]));
        if (this.desk.replaceFile(file.name, text))
          alarm(`${file.name} is replaced. The old one is in the bin, under Your work.`);
        this.load(this.desk.storedName(file.name) ?? "");
      } catch (error) {
        const { message, help } = reportOf(error);
        alarm(`${file.name} cannot be opened: ${[message, help].filter(Boolean).join("; ")}.`);
      }
    }
  }

  private rename(): void {
    const name = prompt("A new name for this file:", lastPart(this.name))?.trim().normalize();
    if (!name || name === this.name) return;
    if (/[/\\]/.test(name) || /^\.+$/.test(name))
      return alarm("Files here have no folders. Choose a name such as game.cgt.");
    if (this.desk.storedName(name)) return alarm(`You already have a file ${name}. Choose another name.`);
    if (this.isLesson) this.choose(this.desk.addFile(name, this.text));
    else this.desk.renameFile(this.name, name);
  }

  private remove(): void {
    if (this.isLesson) return void toast("A lesson cannot be deleted.");
    const { name } = this;
    const binned = this.desk.deleteFile(name);
    offerUndo(`${name} is in the bin.`, () => this.load(this.desk.restore(binned) ?? this.name));
  }

  /** Only a run shows which files a script reads. If the output is not that of this text, it is run, but saves nothing. */
  private async bundle(): Promise<Bundle | undefined> {
    const { name } = this;
    const close = toast(
      "The link will be ready when the script has run, since only that shows which files it reads.",
      null,
    );
    const earlier = await this.shownRun;
    const isCurrent = earlier && !earlier.error?.stop && earlier.reads[name.normalize()] === this.stored(name);
    const { reads, hasStarted } = isCurrent ? earlier : await this.run(this.play?.matches, false);
    close();
    if (name !== this.name || !hasStarted) return undefined;
    const files = Object.entries(reads).flatMap(([file, text]) =>
      file.startsWith(LESSON) ? [] : [{ name: file, text }],
    );
    return { entries: [], files, script: name.normalize(), scriptPlay: this.play };
  }

  private run(matches: ScriptPlay["matches"] = {}, saves = true): Promise<Outcome> {
    return (this.shownRun = this.runAndUnderline(matches, saves));
  }

  private async runAndUnderline(matches: ScriptPlay["matches"], saves: boolean): Promise<Outcome> {
    const { name, text, session } = this;
    const diagnostics: Diagnostic[] = [];
    const underline = ({ sourceName, message, labels }: Report, severity: "error" | "warning"): void => {
      const place = labels?.[0];
      if (place && sourceName === name) diagnostics.push({ from: place.from, to: place.to, severity, message });
    };
    const listen = (notice: Notice): void => {
      if (notice.type === "warning") underline(notice.report, "warning");
    };
    const onMatch = (rank: number, state: MatchState): void => {
      matches[rank] = state;
      this.desk.write("script-play", { text, matches });
    };
    // A game that is in play under another script is none of this run's concern.
    if (this.play && Object.keys(matches).length === 0) this.desk.write("script-play", undefined);
    session.reset();
    const [area, boards] = [h("div"), (this.boards = new Map<number, MatchView>())];
    this.ranText = text;
    this.markOutput();
    fill(this.output, this.outdated, area);
    const onBoard = (rank: number, board: MatchView): void => void boards.set(rank, board);
    const setting = { session, listen, matches: () => matches, onMatch, onBoard, showsLines: true };
    const script = { text: name, isFile: true, ...(!saves && { isRepeat: true, reads: this.files }) };
    const outcome = await runInto(area, script, setting);
    if (!area.hasChildNodes()) fill(area, h("p", "note", "The script ran, and showed nothing."));
    if (outcome.error && outcome.error.stop !== "Interrupted") underline(outcome.error, "error");
    if (this.text === text) this.editor.dispatch(setDiagnostics(this.editor.state, diagnostics));
    return outcome;
  }
}
