// The prompt, under everything that has been entered at it.
//
// The variables are always those that the entries give, in their order, leaving out the ones that are marked as not run.

import { button, download, fill, h } from "../dom.ts";
import { Prompt } from "../editor/prompt.ts";
import { reportOf } from "../engine/failure.ts";
import { bundleOf, newId, readsOf, type Desk } from "../store/desk.ts";
import type { Bundle, KeptEntry } from "../store/records.ts";
import { store } from "../store/store.ts";
import { alarm, offerUndo, toast } from "../toast.ts";
import { shareButton } from "../views/share.ts";
import type { View } from "../views/view.ts";
import { isCommand, transcriptOf } from "./commands.ts";
import { dependents, needed } from "./dependence.ts";
import { EntryView, type Notebook } from "./entry.ts";
import { Welcome } from "./welcome.ts";

/** The page follows new output if it was within this many pixels of its end. */
const NEAR_THE_END = 60;

export class NotebookView implements View, Notebook {
  readonly element: HTMLElement;
  readonly tools = [
    shareButton(
      () => this.bundle(),
      () => this.desk.files(),
    ),
    button("Download", () => this.download(), { title: "Download the inputs as a script" }),
    button("Clear", () => this.clear(), { title: "Move all inputs to the bin, and forget the variables" }),
  ];
  private readonly log = h("div", { class: "log", role: "log", "aria-label": "Inputs and results" });
  private readonly heading = h("h1", "unseen", "Prompt");
  private readonly prompt: Prompt;
  private welcome: Welcome | undefined;
  private views: EntryView[] = [];
  private follows = true;
  private isShown = false;

  /** It follows the store until the signal is aborted. */
  constructor(
    readonly desk: Desk,
    readonly explore: (expression: string) => void,
    signal: AbortSignal,
  ) {
    this.prompt = new Prompt(desk, (text) => this.enter(text));
    this.element = h("div", "notebook", this.heading, this.log, this.prompt.element);
    this.followOutput(signal);
    this.restart();
    desk.session.onLoss = (): void => this.restart();
    desk.watch("entry/", signal, (ids, isOwn) => {
      // A tab that nobody is looking at would only take time from the one in use.
      if (!isOwn && !document.hidden) this.catchUp();
      else if (isOwn && ids.some((id) => !desk.entry(id) || !this.views.some((view) => view.id === id)))
        this.catchUp(true);
    });
    desk.watch("file/", signal, () => this.refresh((entry) => Object.keys(entry.reads ?? {}).length > 0));
    store.watchFailures(() => this.refresh(), signal);
    document.addEventListener("visibilitychange", () => !document.hidden && this.catchUp(), { signal });
    signal.addEventListener("abort", () => this.close());
  }

  open(): void {
    this.isShown = true;
    this.follows = this.views.length > 0;
    this.greet();
    if (this.follows) scrollTo(0, document.documentElement.scrollHeight);
    if (matchMedia("(pointer: fine)").matches) this.prompt.focus();
  }

  leave(): void {
    this.isShown = false;
  }

  stop(): void {
    this.desk.session.stop();
  }

  run(text: string): void {
    this.prompt.run(text);
  }

  offer(text: string): void {
    this.prompt.offer(text);
  }

  takeBack(text: string): void {
    this.prompt.takeBack(text);
  }

  /** The inputs that have run and still hold, or just those that some variables rest on. */
  bundle(names?: string[]): Bundle {
    const holding = this.views.map((view) => view.entry).filter(({ state, text }) => !state && !isCommand(text));
    return bundleOf(names ? needed(holding, names) : holding);
  }

  skipDependents(id: string, names: string[] | undefined): void {
    const entries = this.views
      .map((view): [string, KeptEntry] => [view.id, view.entry])
      .filter(([, { text }]) => !isCommand(text));
    const ids = dependents(
      entries,
      entries.findIndex(([other]) => other === id),
      names,
    );
    const skipped = this.views.filter((view) => ids.includes(view.id));
    const fields = ({ entry }: EntryView): Partial<KeptEntry> => ({
      state: "skipped",
      because: id,
      revision: (entry.revision ?? 0) + 1,
    });
    if (skipped.length > 0) void this.desk.updateEntries(skipped.map((view) => [view.id, fields(view)]));
    for (const view of skipped) view.skip();
  }

  /** Runs an entry in its place, with the one that it was skipped for, and all the others that were skipped for that. */
  runAgain(id: string, withNewFiles: boolean): void {
    const { state, because } = this.desk.entry(id) ?? {};
    const root = state === "skipped" && because !== undefined && this.desk.entry(because) ? because : id;
    const again = this.views.filter(
      ({ id: other, entry }) => [root, id].includes(other) || (entry.state === "skipped" && entry.because === root),
    );
    const fields = ({ id: other, entry }: EntryView): Partial<KeptEntry> => ({
      state: "waiting",
      because: undefined,
      digest: undefined,
      revision: (entry.revision ?? 0) + 1,
      ...(other === root && entry.state !== "skipped" && { stopped: undefined, isSlow: undefined }),
      ...(other === root && withNewFiles && { reads: {} }),
    });
    const [last, before] = [this.views.at(-1), this.desk.entry(root)];
    void this.desk.updateEntries(again.map((view) => [view.id, fields(view)]));
    // The earlier inputs need not run again if this one has changed nothing.
    if (last?.id === root && (before?.state === "skipped" || before?.footprint?.set.length === 0)) {
      this.views.pop()?.close();
      last.element.remove();
      this.add(root, last.entry, false);
    } else {
      this.restart();
    }
    this.prompt.focus();
  }

  private add(id: string, entry: KeptEntry, isTyped: boolean): EntryView {
    const view = new EntryView(this, id, entry, isTyped);
    this.views.push(view);
    this.log.append(view.element);
    if (isTyped) this.desk.addEntry(id, entry);
    void view.run();
    this.greet();
    return view;
  }

  private enter(text: string): void {
    this.catchUp();
    this.follows = true;
    this.add(newId(), isCommand(text) ? { text } : { text, state: "waiting" }, true);
  }

  /** Forgets the variables, and leaves what is kept as it is. */
  private close(): void {
    for (const view of this.views.splice(0)) view.close();
    this.desk.session.reset();
    this.welcome?.close();
    this.welcome = undefined;
    fill(this.log);
  }

  private restart(): void {
    this.close();
    for (const [id, entry] of this.desk.entries()) this.add(id, entry, false);
    this.greet();
  }

  /** All tabs show one list of inputs, or a reload would change what an input means. */
  private catchUp(isOwn = false): void {
    const entries = this.desk.entries();
    if (this.views.every((view, index) => view.id === entries[index]?.[0] && !view.isOutdated)) {
      for (const [id, entry] of entries.slice(this.views.length)) this.add(id, entry, false);
      this.refresh();
    } else {
      this.restart();
      if (!isOwn) toast("Another tab has changed the inputs, and this one has followed.");
    }
  }

  private refresh(isConcerned: (entry: KeptEntry) => boolean = () => true): void {
    for (const view of this.views) if (isConcerned(view.entry)) view.refresh();
  }

  /** The first screen stands until there is work. */
  private greet(): void {
    const isEmpty = this.views.length === 0;
    for (const tool of this.tools) tool.disabled = isEmpty;
    if (isEmpty && this.isShown && !this.desk.route && !this.welcome) {
      this.welcome = new Welcome((input) => {
        this.run(input);
        if (matchMedia("(pointer: fine)").matches) this.prompt.focus();
      });
      this.element.prepend(this.welcome.introduction);
      this.element.append(this.welcome.samples);
    } else if (!isEmpty) {
      this.welcome?.close();
      this.welcome = undefined;
    }
    this.heading.hidden = this.welcome !== undefined;
  }

  /** A script that reads files comes with them, in a zip file. */
  private async download(): Promise<void> {
    const holding = this.views.map((view) => view.entry).filter(({ state }) => state !== "skipped");
    const reads = holding.flatMap((entry) => Object.entries(readsOf(entry) ?? {}));
    // The script starts with the first version of each file, and makes the later ones only if it saved them.
    const files = Object.fromEntries(reads.toReversed());
    const [changed] = reads.find(([name, text]) => files[name] !== text && !this.desk.isSavedByProgram(name)) ?? [];
    if (changed !== undefined) {
      return alarm(
        `One script cannot read two versions of ${changed}. First press Run again under each input that read the old one.`,
      );
    }
    if (!this.desk.session.isSoonReady) toast("The download will start when the work in hand has ended.");
    try {
      const script = await transcriptOf(this.desk.session);
      if (Object.keys(files).length === 0) return download("inputs.cgt", script);
      const { strToU8, zipSync } = await import("./zip.ts");
      const all = Object.entries({ ...files, ["inputs.cgt" in files ? "prompt-inputs.cgt" : "inputs.cgt"]: script });
      download("inputs.zip", zipSync(Object.fromEntries(all.map(([name, text]) => [name, strToU8(text)]))));
    } catch (error) {
      alarm(`Nothing was downloaded: ${reportOf(error).message}.`);
    }
  }

  private clear(): void {
    const binned = this.desk.clearEntries();
    scrollTo(0, 0);
    this.prompt.focus();
    offerUndo("The inputs are in the bin, and the variables are forgotten.", () => this.desk.restore(binned));
  }

  /** Keeps the end in sight as the log grows, until the user turns to something further up. */
  private followOutput(signal: AbortSignal): void {
    const page = document.documentElement;
    let lastTop = 0;
    const onScroll = (): void => {
      if (page.scrollHeight - page.scrollTop - innerHeight < NEAR_THE_END) this.follows = true;
      else if (page.scrollTop < lastTop) this.follows = false;
      lastTop = page.scrollTop;
    };
    addEventListener("scroll", onScroll, { signal });
    this.log.addEventListener("focusin", () => (this.follows = false));
    new ResizeObserver(() => {
      const last = this.log.lastElementChild;
      if (!this.follows || !last || !this.element.isConnected || this.log.contains(document.activeElement)) return;
      scrollTo(0, page.scrollHeight);
      // A long answer is read from its start.
      if (last.getBoundingClientRect().top < 0 && !last.querySelector("[aria-busy]")) last.scrollIntoView();
    }).observe(this.log);
  }
}
