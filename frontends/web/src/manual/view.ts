// The course or the manual: one page at a time, beside the contents.

import { button, dialog, fill, h } from "../dom.ts";
import type { View } from "../views/view.ts";
import { Article, contentsOf } from "./article.ts";
import { follow, lastPlaceIn, placeOfThisVisit, type Place } from "./bookmark.ts";
import { contentsList, entryList, neighbours } from "./contents.ts";
import { addressOf, type BookName, type Books, type Page } from "./page.ts";
import { showSearch } from "./search.ts";

const SITE_TITLE = document.title;

export class BookView implements View {
  readonly element: HTMLElement;
  private readonly pages: Page[];
  private readonly list = h("div", "list");
  private readonly sheet = h("div", "sheet");
  private article: Article | undefined;
  /** It lasts from `open` to `leave`. */
  private stay = new AbortController();
  private dialog: HTMLDialogElement | undefined;
  readonly tools = [];

  constructor(
    private readonly name: BookName,
    private readonly books: Books,
  ) {
    this.pages = books[name];
    const search = button("Search", () => this.search(), { class: "find", "aria-keyshortcuts": "/ Control+K" });
    const contents = button("Contents", () => this.showContents(), "unfold");
    const guide = h("nav", { class: "guide", "aria-label": "Pages" }, contents, search, this.list);
    this.element = h("div", `book ${name}`, guide, this.sheet);
  }

  /** With no page in the route, it opens where it was left, or at its contents if it is open already. */
  open(route: string[]): void {
    const last = route[0] || this.article ? undefined : lastPlaceIn(this.name);
    const [name, anchor] = last ? last.address.split("/").slice(1).map(decodeURIComponent) : route;
    const found = this.pageAt(name, anchor);
    const page = found ?? this.pages[0];
    if (!page) return;
    history.replaceState(history.state, "", addressOf(this.name, page.name, anchor));
    const article = page === this.article?.page ? this.article : this.show(page);
    this.sheet.querySelector(".missing")?.remove();
    if (name && !found && !last) {
      this.sheet.prepend(h("p", { class: "missing", role: "alert" }, `The ${this.name} has no page “${name}”.`));
    }
    document.title = `${page.title} · cgt`;
    this.arrive(article, last ?? placeOfThisVisit() ?? article.place(anchor));
  }

  leave(): void {
    this.stay.abort();
    this.dialog?.close();
    document.title = SITE_TITLE;
    // A move within the book opens it again at once, and may keep the page.
    queueMicrotask(() => {
      if (!this.stay.signal.aborted) return;
      this.article?.close();
      this.article = undefined;
      fill(this.sheet);
    });
  }

  stop(): void {
    this.article?.stop();
  }

  /** `functions/mean` leads to the topic that has `mean`. */
  private pageAt(name: string | undefined, anchor: string | undefined): Page | undefined {
    const has = (page: Page): boolean =>
      contentsOf(page).querySelector(`[data-anchor="${CSS.escape(anchor ?? "")}"]`) !== null;
    const topic = name && anchor ? this.pages.find((page) => page.parent === name && has(page)) : undefined;
    return topic ?? this.pages.find((page) => page.name === name);
  }

  private show(page: Page): Article {
    const isCourse = this.name === "course";
    this.article?.close();
    const article = (this.article = new Article(page, isCourse));
    const title = article.element.querySelector("h1");
    if (page.parent) title?.after(entryList(this.name, article));
    if (isCourse && article.cells.length > 0) {
      const run = button("Run all", () => article.runAll());
      const edit = button("Open as a script", () => article.openAsScript());
      title?.after(h("div", "controls", run, edit));
    }
    article.element.classList.toggle("topic", Boolean(page.parent));
    fill(this.sheet, article.element, neighbours(this.name, this.pages, page));
    fill(this.list, contentsList(this.name, this.pages, article));
    this.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    // The manual has its answers written in it, and the course does not.
    if (isCourse) article.runAll();
    return article;
  }

  private arrive(article: Article, start: Place | HTMLElement | undefined): void {
    this.stay.abort();
    const { signal } = (this.stay = new AbortController());
    const target = start instanceof HTMLElement ? start : article.element;
    if (!target.matches("a")) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    follow(this.name, article.element, start, signal);
    addEventListener("keydown", (event) => this.onKey(event), { signal });
    addEventListener("click", (event) => this.onClick(event), { signal });
  }

  private onKey(event: KeyboardEvent): void {
    const isHeld = event.ctrlKey || event.metaKey;
    if (event.key !== (isHeld ? "k" : "/") || document.querySelector("dialog, :is(input, textarea):focus")) return;
    event.preventDefault();
    this.search();
  }

  private onClick(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.href !== location.href || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(link.hash);
  }

  /** The address that is open changes no route, and yet should lead to its place. */
  private go(address: string): void {
    this.dialog?.close();
    if (address !== location.hash || !this.article) location.hash = address;
    else this.arrive(this.article, this.article.place(decodeURIComponent(address.split("/")[2] ?? "")));
  }

  private search(): void {
    this.dialog = showSearch(this.books, (address) => this.go(address));
  }

  private showContents(): void {
    if (!this.article) return;
    const title = this.name === "course" ? "The course" : "The manual";
    this.dialog = dialog(title, contentsList(this.name, this.pages, this.article));
    this.dialog.querySelector<HTMLElement>("[aria-current]")?.focus();
  }
}
