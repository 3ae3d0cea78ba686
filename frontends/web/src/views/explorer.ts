// Edit a position by clicking, watch its value follow, and walk its tree.

import { EditorView, keymap } from "@codemirror/view";
import { Board } from "../board/board.ts";
import { showFacts } from "../board/facts.ts";
import { Options } from "../board/options.ts";
import { button, fill, h } from "../dom.ts";
import { language, onEdit, setText, symbolKeys } from "../editor/editor.ts";
import type { Place, Step } from "../engine/protocol.ts";
import { namedSteps } from "../engine/steps.ts";
import { Inquiry } from "../output/activity.ts";
import type { Desk } from "../store/desk.ts";
import { Exploration, Text, type Bundle } from "../store/records.ts";
import { shareButton } from "./share.ts";
import type { View } from "./view.ts";

const SCALE = 3.4;
const STARTS = {
  Domineering: "domineering(3, 3)",
  Hackenbush: 'hackenbush("BRB RG")',
  "Toads and Frogs": 'toads_and_frogs("TT..FF")',
  Clobber: 'clobber("xox|oxo")',
  Snort: "snort(grid_graph(2, 3))",
  Nim: "nim(3, 4, 5)",
};
/** Each kind of site, by a word in its name. */
const GUIDE = {
  row: "Click a cell to change what it holds.",
  heap: "Click a counter to remove it and those after it, or the ring at the end to add one.",
  edge: "Click an edge to recolour or remove it, or a vertex to grow an edge from it.",
  vertex: "Click a vertex to change what it holds.",
};

export interface Surroundings {
  /** The inputs at the prompt that these variables rest on. */
  inputs: (names: string[]) => Bundle;
  play: (expression: string) => void;
}

export class ExplorerView implements View {
  readonly element: HTMLElement;
  readonly tools = [
    shareButton(
      () => this.bundle(),
      () => this.desk.files(),
    ),
  ];
  private state: Exploration;
  private readonly earlier: Exploration[] = [];
  private readonly editor: EditorView;
  private readonly path = h("nav", { class: "path", "aria-label": "Moves made", tabindex: "-1" });
  private readonly trouble = h("div", { role: "status" });
  private readonly guide = h("p", "note");
  private readonly facts = h("dl", { class: "facts", "aria-live": "polite" });
  private readonly options = h("div", "options");
  private readonly board = new Board(SCALE, (part, site) => {
    this.edits = this.edits.then(() => this.edit(part, site));
  });
  /** Quick clicks take effect one after another. */
  private edits = Promise.resolve();
  private inquiry: Inquiry;

  constructor(
    private readonly desk: Desk,
    private readonly surroundings: Surroundings,
  ) {
    this.state = desk.read("exploration", Exploration) ?? { expression: STARTS.Domineering, steps: [] };
    this.inquiry = new Inquiry(desk.session);
    const submit = (): boolean => {
      this.start(this.editor.state.doc.toString());
      return true;
    };
    this.editor = new EditorView({
      doc: desk.read("exploration-draft", Text) ?? this.state.expression,
      extensions: [
        keymap.of([{ key: "Enter", run: submit }]),
        language("Position", desk.session),
        onEdit((text) => desk.write("exploration-draft", text)),
      ],
    });
    const starts = Object.entries(STARTS).map(([name, expression]) => button(name, () => this.start(expression)));
    const tools = h(
      "div",
      "controls",
      button("Undo", () => this.undo()),
      button("Play this", () => this.play()),
    );
    const field = h("div", "field", this.editor.dom, button("Show", submit, "primary"));
    const position = h("div", "position", this.path, this.board.element, this.guide, tools);
    this.element = h(
      "div",
      "explorer",
      h("h1", "unseen", "Explore a position"),
      field,
      h(
        "div",
        "under-field",
        h("div", { class: "starts", role: "group", "aria-label": "Examples" }, ...starts),
        symbolKeys(this.editor),
      ),
      this.trouble,
      h("div", "study", position, this.facts),
      this.options,
    );
  }

  open(): void {
    void this.show();
  }

  stop(): void {
    this.desk.session.stop();
  }

  start(expression: string): void {
    this.go({ expression, steps: [] });
  }

  private get place(): Place {
    return { start: this.state.expression, steps: this.state.steps };
  }

  private go(state: Exploration): void {
    this.earlier.push(this.state);
    this.set(state);
  }

  private undo(): void {
    this.set(this.earlier.pop() ?? this.state);
  }

  private set(state: Exploration): void {
    this.state = state;
    this.desk.write("exploration", state);
    setText(this.editor, state.expression);
    void this.show();
  }

  private walk(steps: Step[]): void {
    this.path.focus({ preventScroll: true });
    this.go({ ...this.state, steps });
  }

  private async edit(part: number, site: number): Promise<void> {
    this.inquiry.withdraw();
    const expression = await this.desk.session.ask(["edit", this.place, part, site]).catch(() => null);
    if (expression !== null) return this.start(expression);
    // In a game such as Chomp, a cell changes only with others.
    const moves = await this.desk.session.ask(["moves", this.place, "Left"]).catch(() => []);
    const move = moves.find(
      (move) => move.part === part && move.gestures.some((sites) => sites.join() === String(site)),
    );
    if (move) return this.go({ ...this.state, steps: [...this.state.steps, { player: "Left", name: move.name }] });
    await this.show();
    fill(this.guide, "This game allows nothing else there. You can still edit its text above.");
  }

  private async play(): Promise<void> {
    const { place, state } = this;
    const form =
      state.steps.length > 0 && (await this.inquiry.patiently(this.trouble, ["wholeTextOf", place, "form", false]));
    if (form !== undefined) this.surroundings.play(form || state.expression);
  }

  /** Only those inputs at the prompt go along that the position rests on. */
  private async bundle(): Promise<Bundle> {
    const { state, place } = this;
    const { used } = await this.desk.session.ask(["footprintOf", state.expression]);
    const steps = (await namedSteps(this.desk.session, place)) ?? state.steps;
    return { ...this.surroundings.inputs(used), exploration: { ...state, steps } };
  }

  private async show(): Promise<void> {
    this.inquiry.withdraw();
    const inquiry = (this.inquiry = new Inquiry(this.desk.session));
    const { place } = this;
    this.element.classList.add("stale");
    const drawings = await inquiry.patiently(this.trouble, ["drawings", place]);
    if (inquiry.isWithdrawn) return;
    this.element.classList.remove("stale");
    this.board.draw(drawings ?? []);
    this.showPath();
    const sites = drawings?.flatMap((drawing) => drawing.sites) ?? [];
    fill(this.guide, Object.entries(GUIDE).find(([word]) => sites.some((site) => site.name.includes(word)))?.[1]);
    fill(this.facts);
    fill(this.options);
    if (!drawings) return;
    showFacts(this.facts, inquiry, place);
    for (const player of ["Left", "Right"] as const) {
      const options = new Options(inquiry, place, player, (step) => this.walk([...place.steps, step]));
      this.options.append(options.element);
      void options.show();
    }
  }

  private showPath(): void {
    const { steps } = this.state;
    const crumb = (label: string, depth: number): HTMLElement =>
      button(label, () => this.walk(steps.slice(0, depth)), depth === steps.length ? { "aria-current": "step" } : {});
    const moves = steps.map(({ player }, index) => crumb(`${player} moves`, index + 1));
    fill(this.path, ...(steps.length > 0 ? [crumb("Start", 0), ...moves] : []));
  }
}
