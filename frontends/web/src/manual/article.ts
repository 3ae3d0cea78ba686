// One page of a book, with its formulas typeset and its cells ready to run.

import { h } from "../dom.ts";
import { formula } from "../output/formula.ts";
import { writeLink } from "../store/link.ts";
import type { Bundle } from "../store/records.ts";
import { lessons } from "../views/lessons.ts";
import { cellFor, type Cell } from "./cell.ts";
import type { Page } from "./page.ts";
import { Runner } from "./runner.ts";

/** A cell with more characters than these needs more than a third of a phone. */
const SENTENCE = 40;

/** The scripts in examples/, by the paths that lead to them from a chapter. */
function besideChapters(): Record<string, string> {
  return Object.fromEntries([...lessons].map(([path, text]) => [`../${path}`.replace("../course/", ""), text]));
}

/** The one piece of markup that is ever inserted. It comes from the build, and not from any user. */
export function contentsOf(page: Page): DocumentFragment {
  const template = h("template");
  template.innerHTML = page.html;
  return template.content;
}

/** On a phone, a table with sentences in it is set as a list, in which each cell names its column. */
function labelCells(table: HTMLTableElement): void {
  const [header = [], ...rows] = Array.from(table.rows, (row) => [...row.cells]);
  if (header.length < 3 || !rows.flat().some((cell) => cell.textContent.length > SENTENCE)) return;
  table.classList.add("wordy");
  for (const cell of rows.flat()) cell.dataset.label = header[cell.cellIndex]?.textContent;
}

export class Article {
  readonly element = h("article", { tabindex: "-1" });
  readonly cells: Cell[];
  private readonly runner: Runner;

  constructor(
    readonly page: Page,
    isChapter: boolean,
  ) {
    this.runner = new Runner(isChapter ? besideChapters() : {});
    this.element.append(contentsOf(page));
    for (const marked of this.all("[data-math]")) {
      const latex = marked.textContent;
      marked.replaceChildren(formula(latex, marked.dataset.math === "display" ? `\\displaystyle ${latex}` : latex));
    }
    // What may be wider than the page scrolls, and so must be able to take the focus.
    for (const wide of this.all("pre, table, p[data-math]")) {
      wide.tabIndex = 0;
      wide.classList.add("scrolls");
    }
    this.element.querySelectorAll("table").forEach(labelCells);
    const actions = {
      run: (cell: Cell) => this.runner.run(this.before(cell), [cell]),
      change: (cell: Cell) =>
        this.follow({ entries: [...this.before(cell), ...cell.inputs].map((text) => ({ text })) }),
    };
    this.cells = this.all("[data-cell]").map((marked) => cellFor(marked, actions));
  }

  all(selector: string): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(selector)];
  }

  place(anchor: string | undefined): HTMLElement | undefined {
    return this.all("[data-anchor]").find((place) => place.dataset.anchor === anchor);
  }

  runAll(): void {
    if (this.cells.length > 0) void this.runner.run([], this.cells);
  }

  /** Opens all its code in the editor, under its headings. */
  async openAsScript(): Promise<void> {
    const parts = this.all("h1, h2, h3, .cell, .computed").map((part) => {
      return this.cells.find(({ element }) => element === part)?.inputs.join("\n") ?? `# ${part.textContent}`;
    });
    const isHeading = (part = "# "): boolean => /^# .*$/.test(part);
    const kept = parts.filter((part, index) => index === 0 || !isHeading(part) || !isHeading(parts[index + 1]));
    const script = `${this.page.name.replaceAll("-", "_")}.cgt`;
    await this.follow({ script, files: [{ name: script, text: `${kept.join("\n\n")}\n` }] });
  }

  stop(): void {
    this.runner.stop();
  }

  close(): void {
    this.runner.close();
  }

  /** The inputs that a cell goes on from. */
  private before(cell: Cell): string[] {
    return this.page.parent ? [] : this.cells.slice(0, this.cells.indexOf(cell)).flatMap(({ inputs }) => inputs);
  }

  /** A link keeps what is changed in it apart from the reader's own work. */
  private async follow({ entries = [], files = [], script }: Partial<Bundle>): Promise<void> {
    const read = Object.entries(this.runner.reads).map(([name, text]) => ({ name, text }));
    location.hash = await writeLink({ entries, files: [...read, ...files], script });
  }
}
