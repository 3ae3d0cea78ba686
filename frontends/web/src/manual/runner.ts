// Runs the cells of a page. Each run starts afresh from the top, so its answers do not depend on what was run before.

import type { Notice } from "../engine/protocol.ts";
import { Session } from "../engine/session.ts";
import { Activity } from "../output/activity.ts";
import { runInto } from "../output/run.ts";
import type { Cell, Show } from "./cell.ts";

interface Run {
  session: Session;
  /** The cells that show its outputs. */
  cells: Set<Cell>;
  isOver: boolean;
}

export class Runner {
  /** The files that its runs have read. */
  readonly reads: Record<string, string> = {};
  private readonly runs = new Set<Run>();

  constructor(private readonly files: Record<string, string>) {}

  /** Shows the outputs of `cells`, which run after the inputs `earlier`. */
  async run(earlier: string[], cells: Cell[]): Promise<void> {
    for (const old of this.runs) {
      for (const cell of cells) old.cells.delete(cell);
      if (old.cells.size === 0) this.end(old);
    }
    const files = { ...this.files };
    const session = new Session({ files: () => files, save: (name, text) => void (files[name] = text) });
    const run: Run = { session, cells: new Set(cells), isOver: false };
    this.runs.add(run);
    // A game in play, and an answer that is shortened, have more to ask.
    const needs: Notice[] = [];
    const show: Show = (area, text, onAnswer) => {
      const activity = new Activity();
      // What comes later would lack the variables of the input that is stopped.
      activity.signal.addEventListener("abort", () => this.end(run));
      const listen = (notice: Notice): void => {
        this.note(notice);
        if (notice.type === "answer") onAnswer?.(notice.answer);
        if (notice.type === "match" || (notice.type === "answer" && notice.whole)) needs.push(notice);
      };
      return runInto(area, { text }, { session, activity, listen });
    };
    for (const text of earlier) void session.run({ text }, { listen: (notice) => this.note(notice) });
    await Promise.all(cells.map((cell) => cell.run(show, session)));
    run.isOver = true;
    if (needs.length === 0) this.end(run);
  }

  stop(): void {
    for (const run of this.runs) {
      if (run.isOver) run.session.stop();
      else this.end(run);
    }
  }

  /** Frees every worker. */
  close(): void {
    for (const run of this.runs) this.end(run);
  }

  private note(notice: Notice): void {
    if (notice.type !== "read") return;
    const text = this.files[notice.name];
    if (text !== undefined) this.reads[notice.name] = text;
  }

  private end(run: Run): void {
    run.session.reset();
    this.runs.delete(run);
  }
}
