// One input at the prompt, with all that it gave. What is known of it is in the store, where every tab sees the same.

import type { MatchView } from "../board/match.ts";
import { button, fill, h, withCode, type Child } from "../dom.ts";
import type { Answer, Notice } from "../engine/protocol.ts";
import type { Outcome, Script } from "../engine/session.ts";
import { Activity } from "../output/activity.ts";
import { longText } from "../output/answer.ts";
import { inputView } from "../output/input.ts";
import { runInto, type Setting } from "../output/run.ts";
import { claim } from "../store/claim.ts";
import { digestOf, keptVersions, QUICK_RESULTS, readsOf, type Desk } from "../store/desk.ts";
import type { KeptEntry } from "../store/records.ts";
import { store, type Changes } from "../store/store.ts";
import { toast } from "../toast.ts";
import { isCommand, obey } from "./commands.ts";

const SLOW_MS = 1000;
const KEEPING_MS = 20;
/** So many characters of an input's results are kept. */
const KEPT_RESULTS = { slow: 20_000, quick: QUICK_RESULTS };
/** An input that ends in one of these would not end in the same place if it ran again. */
const CUT_SHORT = ["Interrupted", "MemoryLimit", "Crash"];

export interface Notebook {
  desk: Desk;
  offer: (text: string) => void;
  takeBack: (text: string) => void;
  explore: (expression: string) => void;
  /** Marks the later inputs that rest on variables to which this one has not given their values. */
  skipDependents: (id: string, names: string[] | undefined) => void;
  runAgain: (id: string, withNewFiles: boolean) => void;
}

export class EntryView {
  readonly element: HTMLElement;
  private readonly outputs = h("div", "outputs");
  /** Says how it stands, if it does not simply hold. */
  private readonly mark = h("div", "mark");
  private readonly activity = new Activity();
  private readonly boards = new Map<number, MatchView>();
  private readonly life = new AbortController();
  private kept: KeptEntry;
  /** The revision of the entry that the session has followed. */
  private revision: number;
  private claimed: Promise<() => void> | undefined;
  /** Whether it has never run anywhere, so that no other input rests on it. */
  private isFresh = false;
  private isOver = false;
  private results = "";
  private timer: number | undefined;

  /** It `isTyped` if the user has just entered it in this tab, which is then the one to run it. */
  constructor(
    private readonly notebook: Notebook,
    readonly id: string,
    entry: KeptEntry,
    private readonly isTyped: boolean,
  ) {
    [this.kept, this.revision] = [entry, entry.revision ?? 0];
    if (isTyped && entry.state) this.claimed = claim(id, this.life.signal);
    const input = inputView(entry.text);
    const edit = button("Edit", () => notebook.offer(entry.text), { "aria-label": "Put this input on the prompt" });
    input.append(h("div", "actions", edit));
    this.element = h("div", "entry", input, this.outputs, this.mark);
  }

  get entry(): KeptEntry {
    return (this.kept = this.notebook.desk.entry(this.id) ?? this.kept);
  }

  /** Whether another tab has given it another effect than it has had here. */
  get isOutdated(): boolean {
    return (this.entry.revision ?? 0) !== this.revision;
  }

  /** Runs it when its turn comes: for the first time, or again as far as it went then. */
  async run(): Promise<void> {
    const { text, isSlow, results: before, state } = this.entry;
    if (isCommand(text)) return obey(this.outputs, text, this.notebook.desk, !this.isTyped);
    const earlier = h("div", "earlier", h("p", "note", "Last time, this gave:"), ...longText(before ?? ""));
    if (state !== "skipped") {
      fill(this.outputs, isSlow && before !== "" && earlier);
      const { error } = await runInto(this.outputs, () => this.script(), this.setting);
      if (error && !error.stop && this.isTyped) this.notebook.takeBack(text);
      this.outputs.querySelector(".stopped")?.remove();
    }
    if (before && before !== this.results.slice(0, before.length)) this.outputs.append(earlier);
    else earlier.remove();
    this.isOver = true;
    this.refresh();
  }

  /** Gives up its turn, since the store now has it as skipped. */
  skip(): void {
    this.revision = this.entry.revision ?? 0;
    this.activity.stop();
  }

  close(): void {
    this.life.abort();
  }

  /** Follows the store, in all that needs no run. */
  refresh(): void {
    const { entry } = this;
    for (const [rank, board] of this.boards) {
      const state = entry.matches?.[rank];
      if (state) board.follow(state);
    }
    this.element.classList.toggle("stale", entry.state === "skipped");
    const isUnsaved = store.hasFailed(this.notebook.desk.key(`entry/${this.id}`));
    fill(this.mark, isUnsaved && h("span", "unsaved", "Not saved"), ...(this.isOver ? this.standing(entry) : []));
  }

  private standing(entry: KeptEntry): Child[] {
    const again = (words: string, withNewFiles = false): Child[] => [
      h("span", "note", ...withCode(words)),
      button("Run again", () => this.notebook.runAgain(this.id, withNewFiles)),
    ];
    const { state, because, stopped } = entry;
    if (state === "skipped") {
      return again(because === this.id ? "Not run." : "Not run, since it rests on an input above that was stopped.");
    }
    if (stopped) {
      const isPlain = stopped.message === "interrupted" || this.outputs.querySelector(".report.error");
      const cause = isPlain ? "Stopped." : `Stopped: ${stopped.message}.`;
      const isLeft = stopped.leftovers !== undefined || stopped.hasLostLeftovers;
      return again(
        `${cause} ${isLeft ? "The variables are as it left them." : "Its unfinished statement has changed no variable."}`,
      );
    }
    if (entry.digest !== undefined && entry.digest !== digestOf(this.results)) {
      const causes = "a time limit, other variables or another version of cgt";
      return [h("span", "note", `The link’s author saw another result here, as can happen with ${causes}.`)];
    }
    const files = this.notebook.desk.files();
    const changed = Object.entries(readsOf(entry) ?? {}).find(([name, text]) => (files[name] ?? text) !== text);
    return changed ? again(`\`${changed[0]}\` has changed since this read it.`, true) : [];
  }

  private async script(): Promise<Script | undefined> {
    if (this.entry.state === "waiting" || this.entry.state === "running") {
      if (!this.claimed) this.activity.say("Waiting for another tab…");
      await (this.claimed ??= claim(this.id, this.life.signal));
      if (!this.isTyped) await store.refresh([this.notebook.desk.key(`entry/${this.id}`)]).catch(() => undefined);
      this.activity.say("Waiting…");
    }
    const { entry } = this;
    const { text, state, stopped, reads } = entry;
    if (state === "skipped" || this.activity.signal.aborted || this.life.signal.aborted) return undefined;
    this.isFresh = state === "waiting" && reads === undefined;
    if (stopped?.hasLostLeftovers) {
      this.notebook.skipDependents(this.id, entry.footprint?.set);
      void this.update({ stopped: { ...stopped, hasLostLeftovers: false }, revision: ++this.revision });
    }
    // One that is still marked as running was cut short by a reload.
    return { text, stopped, reads: readsOf(entry), isRepeat: state !== "waiting" && reads !== undefined };
  }

  private update(fields: Partial<KeptEntry>, reads?: Record<string, string>): Promise<void> {
    const changes: Changes = {};
    const isNew = reads && Object.keys(reads).some((name) => this.entry.reads?.[name] === undefined);
    const all = isNew ? { ...this.entry.reads, ...keptVersions(reads, changes) } : (this.entry.reads ?? (reads && {}));
    const next = { ...this.entry, ...fields, reads: all };
    const sorted = (entry: object): string =>
      JSON.stringify(
        Object.entries(entry)
          .filter(([, value]) => value !== undefined)
          .sort(),
      );
    return sorted(next) === sorted(this.entry)
      ? Promise.resolve()
      : this.notebook.desk.updateEntries([[this.id, next]], changes);
  }

  /** Until a new input ends it is kept as stopped, so that a reload gets out of an endless one. */
  private keepProgress({ statements, reads }: Outcome): void {
    const keep = (): void =>
      void this.update({ state: "running", stopped: { statements, message: "interrupted" } }, reads);
    if (this.entry.state === "waiting") keep();
    else this.timer = window.setTimeout(keep, KEEPING_MS);
  }

  private async keepEnding({ hasStarted, error, statements, reads, footprint, leftovers }: Outcome): Promise<void> {
    const before = this.entry;
    if (this.life.signal.aborted) {
      if (hasStarted && this.isFresh) await this.update({ state: "waiting", stopped: undefined });
    } else if (!hasStarted) {
      if (error?.stop !== "Interrupted" || before.state === "skipped") return;
      if (before.state !== "waiting" || before.reads) this.notebook.skipDependents(this.id, before.footprint?.set);
      await this.update({ state: "skipped", because: this.id, revision: ++this.revision });
    } else if (error?.stop && CUT_SHORT.includes(error.stop)) {
      const left = leftovers === false ? { hasLostLeftovers: true } : { leftovers };
      const stopped = { statements, message: error.message, ...left };
      if (!this.isFresh) this.notebook.skipDependents(this.id, before.footprint?.set);
      const course = this.isFresh ? this.measures : { revision: ++this.revision };
      await this.update({ state: undefined, stopped, footprint: footprint ?? before.footprint, ...course }, reads);
    } else {
      const stopped = this.isFresh ? undefined : before.stopped;
      const measures = stopped ? {} : this.measures;
      await this.update({ state: undefined, stopped, footprint, ...measures }, reads);
    }
  }

  private get measures(): Pick<KeptEntry, "isSlow" | "results"> {
    const isSlow = this.kept.isSlow ?? this.activity.milliseconds > SLOW_MS;
    return { isSlow, results: this.results.slice(0, isSlow ? KEPT_RESULTS.slow : KEPT_RESULTS.quick) };
  }

  private get setting(): Setting {
    return {
      session: this.notebook.desk.session,
      activity: this.activity,
      actions: (answer) => answer.kind === "game" && button("Explore", () => this.explore(answer)),
      matches: () => this.entry.matches,
      onMatch: (rank, state) => void this.update({ matches: { ...this.entry.matches, [rank]: state } }),
      onBoard: (rank, board) => void this.boards.set(rank, board),
      listen: (notice: Notice): void => {
        if (notice.type === "answer" && this.results.length < KEPT_RESULTS.slow)
          this.results += `${notice.answer.text}\n`;
      },
      onOutcome: (outcome, isFinal): void => {
        clearTimeout(this.timer);
        if (isFinal) void this.keepEnding(outcome).then(async () => (await this.claimed)?.());
        else if (this.isFresh) this.keepProgress(outcome);
      },
    };
  }

  /** The input says more than its value does, if it is an expression and still has that value. */
  private async explore(answer: Answer): Promise<void> {
    const { session } = this.notebook.desk;
    const start = this.entry.text;
    const mayServe = session.isReady && !/[\n;]|\bans\b/.test(start);
    const asking = mayServe
      ? session.ask(["apply", { start, steps: [] }, "canonical"], { patience: SLOW_MS })
      : undefined;
    const now = await asking?.catch(() => undefined);
    const isSame = now?.text === answer.text;
    if (isSame || !answer.isShortened) this.notebook.explore(isSame ? start : answer.text);
    else toast("This value is too long to explore. Give it a name, and explore that.");
  }
}
