// One worker, which answers one question at a time.

import { Failure, INTERRUPTED } from "./failure.ts";
import type { Notice, Question, Reply, Report, Request, Setup, Topic } from "./protocol.ts";

/** A worker that has not heeded a stop after this long is ended. */
const GRACE_MS = 3000;
/** Phones close a tab that takes much more. */
const MEMORY_LIMIT = matchMedia("(pointer: coarse)").matches ? 2 ** 28 : 2 ** 30;

const NOT_FETCHED: Report = { message: "the engine could not be started", help: "reload the page: your work is kept" };

export class Thread {
  isLost = false;
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private onNotice: (notice: Notice) => void = () => undefined;

  constructor(module: WebAssembly.Module) {
    this.worker.onmessage = (event: MessageEvent<Notice>): void => {
      this.onNotice(event.data);
    };
    this.worker.onerror = (): void => {
      this.end(NOT_FETCHED);
    };
    const setup: Setup = { module, memoryLimit: MEMORY_LIMIT, notation: "unicode", brackets: "braces" };
    this.worker.postMessage(setup);
  }

  /** Says whether the worker's own script has come. */
  async start(): Promise<boolean> {
    try {
      await this.ask(["definitions"], new AbortController().signal);
      return true;
    } catch (error) {
      if (error instanceof Failure && error.report === NOT_FETCHED) return false;
      throw error;
    }
  }

  /** Frees the worker. A question that it was answering fails with `report`. */
  end(report: Report = INTERRUPTED): void {
    this.isLost = true;
    this.worker.terminate();
    this.onNotice({ type: "failure", report });
  }

  async ask<T extends Topic>(question: Question<T>, signal: AbortSignal, listen?: (notice: Notice) => void): Promise<Reply<T>> {
    if (signal.aborted) throw new Failure(INTERRUPTED);
    const request: Request<T> = { question, lifeline: URL.createObjectURL(new Blob(["."])) };
    let deadline: number | undefined;
    const stop = (): void => {
      URL.revokeObjectURL(request.lifeline);
      deadline = window.setTimeout(() => {
        this.end();
      }, GRACE_MS);
    };
    signal.addEventListener("abort", stop);
    try {
      return await new Promise((resolve, reject) => {
        this.onNotice = (notice): void => {
          if (notice.type === "reply") resolve(notice.value as Reply<T>);
          else if (notice.type === "failure") reject(new Failure(notice.report));
          else listen?.(notice);
        };
        this.worker.postMessage(request);
      });
    } catch (error) {
      if (error instanceof Failure && error.report.stop === "Crash") this.end();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
      clearTimeout(deadline);
      URL.revokeObjectURL(request.lifeline);
    }
  }
}
