// The ways from one page of a book to the others.

import { h } from "../dom.ts";
import type { Article } from "./article.ts";
import { addressOf, type Page } from "./page.ts";

/** Every page, with the sections of the one that is open. The topics of the reference show only from within it. */
export function contentsList(book: string, pages: Page[], open: Article): HTMLElement {
  const section = ({ textContent, dataset }: HTMLElement): HTMLElement =>
    h("li", {}, h("a", { href: addressOf(book, open.page.name, dataset.anchor) }, textContent));
  const item = (page: Page): HTMLElement => {
    const isOpen = page === open.page;
    const topics = isOpen || page.name === open.page.parent ? pages.filter(({ parent }) => parent === page.name) : [];
    const inner = [...topics.map(item), ...(isOpen && !page.parent ? open.all("h2").map(section) : [])];
    const attributes = { href: addressOf(book, page.name), ...(isOpen && { "aria-current": "page" }) };
    const link = h("a", attributes, page === pages[0] ? "Contents" : page.title);
    return h("li", {}, link, inner.length > 0 && h("ul", {}, ...inner));
  };
  return h("ul", "contents", ...pages.filter(({ parent }) => !parent).map(item));
}

/** The entries of a topic of the reference. */
export function entryList(book: string, open: Article): HTMLElement {
  const link = ({ textContent, dataset }: HTMLElement): HTMLElement =>
    h("a", { href: addressOf(book, open.page.name, dataset.anchor) }, h("code", {}, textContent));
  return h("p", "entries", ...open.all("h2").map(link));
}

export function neighbours(book: string, pages: Page[], page: Page): HTMLElement {
  const link = (step: number, rel: string, word: string): HTMLElement | undefined => {
    const other = pages[pages.indexOf(page) + step];
    const title = other === pages[0] ? "Contents" : other?.title;
    return other && h("a", { href: addressOf(book, other.name), rel }, h("span", "note", `${word} `), title);
  };
  const attributes = { class: "neighbours", "aria-label": "Previous and next" };
  return h("nav", attributes, link(-1, "prev", "Previous"), link(1, "next", "Next"));
}
