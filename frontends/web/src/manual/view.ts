// The pages of docs/, with transcripts that run.

import { button, fill, h } from "../dom.ts";
import { Session } from "../engine/session.ts";
import { runInto } from "../output/run.ts";
import { writeLink } from "../store/link.ts";
import { inputView } from "../output/input.ts";
import { inputsOfTranscript } from "../editor/transcript.ts";
import type { Page } from "./page.ts";
import type { View } from "../views/view.ts";

/** The examples of this page stand alone. On the others, each goes on from those above it. */
const REFERENCE = "functions";

/** None, if the block is no transcript and no script. */
function inputsOf(block: HTMLElement): string[] {
  const text = block.textContent.trimEnd();
  if (block.querySelector(".language-cgt")) return [text];
  return text.startsWith("cgt> ") ? inputsOfTranscript(text) : [];
}

export class ManualView implements View {
  readonly element: HTMLElement;
  readonly tools = [];
  private readonly contents = h("ul");
  private readonly menu = h("details", {}, h("summary", {}, "Contents"), this.contents);
  private readonly article = h("article", { tabindex: "-1" });
  private page: Page | undefined;
  /** Each transcript that has been run has its own. */
  private sessions: Session[] = [];

  constructor(private readonly pages: Page[]) {
    this.element = h("div", "manual", h("nav", { "aria-label": "Pages" }, this.menu), this.article);
  }

  open([name, anchor]: string[]): void {
    const page = this.pages.find((page) => page.name === name) ?? this.page ?? this.pages[0];
    if (page && page !== this.page) this.show(page);
    this.menu.open = matchMedia("(min-width: 56rem)").matches;
    this.article.focus({ preventScroll: true });
    const headings = [...this.article.querySelectorAll<HTMLElement>("[data-anchor]")];
    headings.find((heading) => heading.dataset.anchor === anchor)?.scrollIntoView();
  }

  stop(): void {
    for (const session of this.sessions) session.stop();
  }

  private show(page: Page): void {
    this.page = page;
    for (const session of this.sessions.splice(0)) session.reset();
    const link = ({ name, title }: Page): HTMLElement =>
      h("li", {}, h("a", { href: `#manual/${name}`, ...(name === page.name && { "aria-current": "page" }) }, title));
    fill(this.contents, ...this.pages.map(link));
    // The one piece of markup that is ever inserted. It comes from the build, and not from any user.
    this.article.innerHTML = page.html;
    let earlier: string[] = [];
    for (const block of this.article.querySelectorAll<HTMLElement>("pre, table")) {
      block.tabIndex = 0;
      const inputs = inputsOf(block);
      const isTranscript = block.textContent.startsWith("cgt> ");
      if (inputs.length > 0) this.makeRunnable(block, isTranscript ? earlier : [], inputs);
      if (isTranscript && page.name !== REFERENCE) earlier = [...earlier, ...inputs];
    }
  }

  private makeRunnable(block: HTMLElement, earlier: string[], inputs: string[]): void {
    const session = new Session();
    const body = h("div");
    const run = async (): Promise<void> => {
      session.reset();
      this.sessions.push(session);
      for (const text of earlier) void session.run({ text });
      const live = h("div", { class: "live", role: "log" });
      fill(body, live);
      const runs = inputs.map((text) => {
        const outputs = h("div", "outputs");
        live.append(h("div", "entry", inputView(text), outputs));
        return runInto(outputs, { text }, { session });
      });
      await Promise.all(runs);
      // Only a game in play needs its worker any longer.
      if (live.isConnected && !live.querySelector(".match")) session.reset();
    };
    const change = async (): Promise<void> => {
      const entries = [...earlier, ...inputs].map((text) => ({ text }));
      location.hash = await writeLink({ entries, files: [] });
    };
    const tools = h("div", "controls", button("Run", run), button("Try at a prompt", change));
    block.replaceWith(h("div", "transcript", body, tools));
    body.append(block);
  }
}
