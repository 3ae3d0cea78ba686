// A user's variables. They outlive a worker, since a new one repeats the runs that made them.
//
// A run can be repeated exactly: it is given the files as it read them, and one that was stopped is given what its last
// statement had left in the variables. Where that is not known, the session says so and does not guess.

import { Failure, INTERRUPTED, reportOf } from "./failure.ts";
import { engineModule, persistently } from "./module.ts";
import type { Footprint, Notice, Question, Reply, Report, Run, Topic } from "./protocol.ts";
import { Thread } from "./thread.ts";

const LOST: Report = { message: "the engine was restarted, and some variables were lost", help: "run this again" };

export interface Watch {
  /** Withdraws the question, or stops it if it has begun. */
  signal?: AbortSignal | undefined;
  /** Stops the work after this many milliseconds of it. */
  patience?: number | undefined;
  onStart?: () => void;
  listen?: (notice: Notice) => void;
}

/** Where a session's files are. */
export interface Drive {
  files: () => Record<string, string>;
  save: (name: string, text: string) => void;
}

export interface Script extends Omit<Run, "id" | "files"> {
  /** Files as they were when it ran before, which stand in for those of the drive. */
  reads?: Record<string, string> | undefined;
  /** A repeat sees no other files, and saves none. */
  isRepeat?: boolean;
}

/** What a run has done so far. */
export interface Outcome {
  hasStarted: boolean;
  /** How many of its statements have ended. */
  statements: number;
  reads: Record<string, string>;
  error?: Report | undefined;
  footprint?: Footprint;
  /** What a stopped statement had left in the variables. False if there is something, but it cannot be kept. */
  leftovers?: string | false | undefined;
}

export interface RunWatch extends Watch {
  /** Called whenever the outcome has changed, and with `isFinal` before the next question is taken up. */
  onOutcome?: (outcome: Outcome, isFinal: boolean) => void;
}

/** A script, or a way to decide on one when its turn has come. */
export type Scripted = Script | ((signal: AbortSignal) => Promise<Script | undefined>);

function inMemory(): Drive {
  const files = new Map<string, string>();
  return { files: () => Object.fromEntries(files), save: (name, text) => void files.set(name, text) };
}

function untilAborted<T>(work: Promise<T>, signal: AbortSignal, isOver = (): boolean => true): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      if (isOver()) reject(new Failure(INTERRUPTED));
    };
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

export class Session {
  /** Called if a new worker cannot be given the variables that the last one had. The session is then empty. */
  onLoss: (() => void) | undefined;
  private thread: Thread | undefined;
  /** `undefined` stands for a run that cannot be repeated. */
  private runs: (Run | undefined)[] = [];
  private runCount = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private pending = 0;
  /** How many of those have no deadline. */
  private unbounded = 0;
  private current = new AbortController();
  private life = new AbortController();

  constructor(private readonly drive: Drive = inMemory()) {}

  /** Whether a question would be taken up at once. */
  get isReady(): boolean {
    return this.pending === 0 && (this.thread?.isLost === false || this.runs.length === 0);
  }

  /** Whether it would wait only for questions that have a deadline, such as a preview. */
  get isSoonReady(): boolean {
    return this.unbounded === 0 && (this.thread?.isLost === false || this.runs.length === 0);
  }

  /** Stops the question in hand. Those that wait go on. */
  stop(): void {
    this.current.abort();
  }

  /** Withdraws every question, forgets every variable, and frees the worker. */
  reset(): void {
    this.life.abort();
    this.life = new AbortController();
    this.thread?.end();
    this.runs = [];
  }

  /** It never fails: an error is part of the outcome. */
  async run(scripted: Scripted, watch: RunWatch = {}): Promise<Outcome> {
    const outcome: Outcome = { hasStarted: false, statements: 0, reads: {} };
    let isOver = false;
    const conclude = (error?: unknown): void => {
      if (isOver) return;
      isOver = true;
      if (error) outcome.error = reportOf(error);
      watch.onOutcome?.(outcome, true);
    };
    const work = async (begin: () => Promise<Thread>, signal: AbortSignal): Promise<void> => {
      const script = typeof scripted === "function" ? await untilAborted(scripted(signal), signal) : scripted;
      if (script) await this.execute(await begin(), script, outcome, signal, watch);
    };
    await this.inTurn(watch, (begin, signal) => work(begin, signal).then(() => conclude(), conclude)).catch(conclude);
    return outcome;
  }

  ask<T extends Topic>(question: Question<T>, watch: Watch = {}): Promise<Reply<T>> {
    return this.inTurn(watch, async (begin, signal) => (await begin()).ask(question, signal, watch.listen));
  }

  private async execute(
    thread: Thread,
    { reads, isRepeat, ...script }: Script,
    outcome: Outcome,
    signal: AbortSignal,
    watch: RunWatch,
  ): Promise<void> {
    const files = isRepeat ? (reads ?? {}) : { ...this.drive.files(), ...reads };
    const [id, runs, written] = [this.runCount++, this.runs, new Map<string, string>()];
    const listen = (notice: Notice): void => {
      if (notice.type === "done") outcome.statements = notice.statements;
      if (notice.type === "read") outcome.reads[notice.name] = files[notice.name] ?? "";
      if (notice.type === "file") written.set(notice.name, notice.text);
      if (notice.type === "effect") [outcome.footprint, outcome.leftovers] = [notice.footprint, notice.leftovers ?? undefined];
      if (notice.type === "done" || notice.type === "read") watch.onOutcome?.(outcome, false);
      watch.listen?.(notice);
    };
    outcome.hasStarted = true;
    watch.onOutcome?.(outcome, false);
    let { stopped } = script;
    try {
      await thread.ask(["run", { ...script, id, files }], signal, listen);
    } catch (error) {
      const { statements, leftovers } = outcome;
      if (reportOf(error).stop) stopped = { statements, leftovers: leftovers === false ? undefined : leftovers };
      throw error;
    } finally {
      runs.push(outcome.leftovers === false ? undefined : { ...script, id, stopped, files: outcome.reads });
      if (!isRepeat) for (const [name, text] of written) this.drive.save(name, text);
    }
  }

  /** `work` calls `begin` to get a worker that has the variables. */
  private inTurn<T>(watch: Watch, work: (begin: () => Promise<Thread>, signal: AbortSignal) => Promise<T>): Promise<T> {
    const control = new AbortController();
    const signal = AbortSignal.any([control.signal, this.life.signal, watch.signal ?? control.signal]);
    let deadline: number | undefined;
    let isWaiting = true;
    const begin = async (): Promise<Thread> => {
      const thread = await this.revived(signal, watch);
      if (watch.patience !== undefined) deadline = window.setTimeout(() => control.abort(), watch.patience);
      return thread;
    };
    const take = async (): Promise<T> => {
      try {
        if (signal.aborted) throw new Failure(INTERRUPTED);
        [this.current, isWaiting] = [control, false];
        return await work(begin, signal);
      } finally {
        clearTimeout(deadline);
        this.pending--;
        if (watch.patience === undefined) this.unbounded--;
      }
    };
    this.pending++;
    if (watch.patience === undefined) this.unbounded++;
    const result = this.queue.then(take);
    this.queue = result.catch(() => undefined);
    return untilAborted(result, signal, () => isWaiting);
  }

  private async revived(signal: AbortSignal, watch: Watch): Promise<Thread> {
    const module = await untilAborted(engineModule(), signal);
    watch.onStart?.();
    if (this.thread?.isLost === false) return this.thread;
    // The time that a worker takes to start is no part of any question's patience.
    const thread = await persistently(async () => {
      if (signal.aborted) throw new Failure(INTERRUPTED);
      const thread = (this.thread = new Thread(module));
      return (await thread.start()) ? thread : undefined;
    });
    for (const run of this.runs) {
      const report = run && (await thread.ask(["run", run], signal).then(() => undefined, reportOf));
      // A run with a mistake in it fails again in the same way.
      if (run && !report?.stop) continue;
      // A worker with only some of the variables is of no use.
      thread.end();
      if (signal.aborted) throw new Failure(INTERRUPTED);
      this.runs = [];
      this.onLoss?.();
      throw new Failure(LOST);
    }
    if (signal.aborted) throw new Failure(INTERRUPTED);
    return thread;
  }
}

/** It holds no variables, so nothing is lost if it crashes. It reads text while the others are busy, and makes previews. */
export const reader = new Session();
