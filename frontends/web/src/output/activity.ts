// What stands in place of an answer that has not come yet.

import { button, fill, h, type Child } from "../dom.ts";
import { reportOf } from "../engine/failure.ts";
import type { Notice, Question, Reply, Topic } from "../engine/protocol.ts";
import type { Session, Watch } from "../engine/session.ts";
import { reportView } from "./report.ts";

/** A question that the user did not type gets this long, so that it holds up none that they do. */
const PATIENCE_MS = 1500;

/** One question, from when it is asked until it is answered. Its Stop is for this question and no other. */
export class Activity implements Watch {
  readonly element: HTMLElement;
  private readonly control = new AbortController();
  readonly signal = this.control.signal;
  private readonly words = h("span", {}, "Waiting…");
  private readonly bar = h("progress", { "aria-label": "Progress", hidden: "" });
  private readonly figures = h("span", { "aria-hidden": "true" });
  private started: number | undefined;

  constructor() {
    this.element = h(
      "div",
      "activity",
      button("Stop", () => this.stop()),
      this.bar,
      this.words,
      this.figures,
    );
  }

  stop(): void {
    if (this.started !== undefined) this.words.textContent = "Stopping…";
    this.control.abort();
  }

  say(words: string): void {
    this.words.textContent = words;
  }

  get milliseconds(): number {
    return performance.now() - (this.started ?? performance.now());
  }

  readonly onStart = (): void => {
    this.started = performance.now();
    this.words.textContent = "Working…";
    this.bar.hidden = false;
  };

  readonly listen = (notice: Notice): void => {
    if (notice.type !== "progress") return;
    const { positions, shareDone } = notice.progress;
    if (shareDone === undefined) this.bar.removeAttribute("value");
    else this.bar.value = shareDone;
    const count = positions > 0 ? `, ${positions.toLocaleString("en")} positions` : "";
    this.figures.textContent = `${(this.milliseconds / 1000).toFixed(1)} s${count}`;
  };
}

/** Asks questions about one position, until the next position withdraws them. */
export class Inquiry {
  private readonly control = new AbortController();

  constructor(readonly session: Session) {}

  get isWithdrawn(): boolean {
    return this.control.signal.aborted;
  }

  withdraw(): void {
    this.control.abort();
  }

  /** Gives `undefined` if there is no answer within `patience` milliseconds. */
  async quickly<T extends Topic>(question: Question<T>, patience: number): Promise<Reply<T> | undefined> {
    const reply = await this.session.ask(question, { signal: this.control.signal, patience }).catch(() => undefined);
    return this.isWithdrawn ? undefined : reply;
  }

  /**
   * Gives `undefined` if the question is withdrawn, or fails, which `slot` then shows. If it is slow, `slot` offers to
   * keep going, beside the `alternative`.
   */
  async patiently<T extends Topic>(
    slot: HTMLElement,
    question: Question<T>,
    alternative?: Child,
  ): Promise<Reply<T> | undefined> {
    for (let patience: number | undefined = PATIENCE_MS; !this.isWithdrawn; patience = undefined) {
      const { element, onStart, listen, signal } = new Activity();
      fill(slot, element);
      const [result] = await Promise.allSettled([
        this.session.ask(question, {
          signal: AbortSignal.any([signal, this.control.signal]),
          patience,
          onStart,
          listen,
        }),
      ]);
      element.remove();
      if (this.control.signal.aborted) break;
      if (result.status === "fulfilled") return result.value;
      const report = reportOf(result.reason);
      if (report.stop !== "Interrupted") {
        fill(slot, reportView(report));
        break;
      }
      await new Promise<void>((resolve) => {
        fill(
          slot,
          h("span", "note", "This is slow to work out. "),
          button("Keep going", () => resolve()),
          alternative,
        );
      });
    }
    return undefined;
  }
}
