// The line under the prompt: what the input gives, or else what it still needs.

import { fill, h } from "../dom.ts";
import { reader, type Session } from "../engine/session.ts";
import { openBrackets } from "./brackets.ts";
import { builtinsByName, calledAtEnd, signaturesIn } from "./signatures.ts";

const DELAY_MS = 40;
const PATIENCE_MS = 400;
/** No hint is sought for a longer input. */
const LONGEST = 10_000;

export class Hint {
  readonly element = h("div", { class: "preview", "aria-hidden": "true" });
  private timer: number | undefined;
  private latest = new AbortController();

  constructor(private readonly session: Session) {}

  update(text: string, cursor: number): void {
    clearTimeout(this.timer);
    this.latest.abort();
    const { signal } = (this.latest = new AbortController());
    const closers = text.length > LONGEST ? "" : openBrackets(text).reduce((all, { closer }) => closer + all, "");
    const needs = closers !== "" && h("span", "needs", "needs ", h("code", {}, closers));
    fill(this.element, needs || (text.includes("\n") && h("span", "needs", "Ctrl-Enter runs it")));
    if (!text.trim() || text.length > LONGEST) return;
    const show = async (): Promise<void> => {
      const result = needs ? undefined : await this.preview(text);
      const signature = result ? undefined : await this.signature(text.slice(0, cursor));
      if (signal.aborted) return;
      if (result) fill(this.element, `#=> ${result}`);
      else if (signature) fill(this.element, signature, needs);
    };
    this.timer = window.setTimeout(() => void show().catch(() => undefined), DELAY_MS);
  }

  /** The session only packs the variables. The expression runs in another worker, where a crash does no harm. */
  private async preview(text: string): Promise<string | undefined> {
    const packed =
      this.session.isReady && (await this.session.ask(["packExpression", text], { patience: PATIENCE_MS }));
    const result = packed && (await reader.ask(["preview", packed], { patience: PATIENCE_MS }));
    return result && result !== text.trim() ? result : undefined;
  }

  private async signature(before: string): Promise<string | undefined> {
    const name = calledAtEnd(before);
    if (name === undefined) return undefined;
    const definitions = this.session.isReady ? await this.session.ask(["definitions"], { patience: PATIENCE_MS }) : [];
    return signaturesIn(definitions.join("\n")).get(name) ?? (await builtinsByName()).get(name)?.signature;
  }
}
