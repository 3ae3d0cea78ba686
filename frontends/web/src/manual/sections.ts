// Finds sections of the books by a function's name, or by their words.

import MiniSearch from "minisearch";
import { contentsOf } from "./article.ts";
import { addressOf, type Books, type Page } from "./page.ts";

export interface Section {
  address: string;
  title: string;
  /** The book and the page that it is in. */
  where: string;
  /** Whether its title is the name of a function, an idea or a keyword. */
  isEntry: boolean;
  text: string;
  code: string;
}

export interface Hit extends Section {
  /** The words of the index that matched. */
  terms: string[];
}

/** A word, a name with underscores, or one sign such as `↑`. */
export const WORD = /[\p{L}\p{M}\p{N}_]+|[*\u00b1\u2190-\u2aff]/gu;
/** Left out of a question such as "how do I save a figure". */
const FILLERS = new Set("a an and are can do does how i in is it of the to what with".split(" "));

/** So that `misere` finds "Misère". */
export function folded(word: string): string {
  return word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** A lesson is found by its row in the list of examples. */
function lessonsIn(contents: DocumentFragment): Section[] {
  return Array.from(contents.querySelectorAll<HTMLAnchorElement>("td > a[href^='#scripts/']"), (link) => {
    const text = link.parentElement?.nextElementSibling?.textContent ?? "";
    const address = link.getAttribute("href") ?? "";
    return { address, title: link.textContent, where: "Lesson", isEntry: false, text, code: "" };
  });
}

function sectionsOf(book: string, page: Page): Section[] {
  const contents = contentsOf(page);
  const name = page.parent ? "Functions" : book === "course" ? "Course" : "Manual";
  // Neither LaTeX nor the code for a value reads well in an excerpt.
  for (const part of contents.querySelectorAll("[data-math], [data-cell=inline]")) {
    if (part.matches("code") || part.textContent.includes("\\")) part.replaceWith("…");
  }
  const sections: Section[] = [];
  for (const block of contents.children) {
    const [words, last] = [block.textContent, sections.at(-1)];
    if (block.matches("[data-anchor]")) {
      const isTitle = block.matches("h1");
      const address = addressOf(book, page.name, isTitle ? "" : (block.getAttribute("data-anchor") ?? ""));
      const where = isTitle ? name : `${name} › ${page.title}`;
      sections.push({ address, title: words, where, isEntry: Boolean(page.parent) && !isTitle, text: "", code: "" });
    } else if (last && !block.matches(".index")) {
      last[block.matches("pre") ? "code" : "text"] += `${words} `;
    }
  }
  return [...sections, ...lessonsIn(contents)];
}

export class Index {
  private readonly sections: Section[];
  private readonly words = new MiniSearch({
    fields: ["title", "where", "text", "code"],
    tokenize: (text) => wordsOf(text).flatMap((word) => (word.includes("_") ? [word, ...word.split("_")] : word)),
    processTerm: folded,
    searchOptions: {
      tokenize: wordsOf,
      boost: { title: 6, code: 0.3, where: 0.7 },
      prefix: (term) => term.length > 1,
      combineWith: "AND",
    },
  });

  constructor(books: Books) {
    this.sections = Object.entries(books).flatMap(([book, pages]) =>
      pages.slice(1).flatMap((page) => sectionsOf(book, page)),
    );
    this.words.addAll(this.sections.map((section, id) => ({ id, ...section })));
  }

  /** An entry of just that name comes first. A misspelling is guessed at only if nothing else is found. */
  find(query: string): Hit[] {
    const name = query.trim().replace(/\(.*/, "").replace(/\s+/g, "_");
    const named = this.sections.filter(({ isEntry, title }) => isEntry && folded(title) === folded(name));
    named.sort((one, other) => Number(other.title === name) - Number(one.title === name));
    const telling = wordsOf(query).filter((word) => !FILLERS.has(folded(word)));
    const words = telling.length > 0 ? telling.join(" ") : query;
    const sure = this.words.search(words);
    const results = sure.length > 0 ? sure : this.words.search(words, { fuzzy: 0.25 });
    const others = results.flatMap(({ id, terms }) => {
      const section = this.sections[id as number];
      return section && !named.includes(section) ? { ...section, terms } : [];
    });
    return [...named.map((section) => ({ ...section, terms: [] })), ...others];
  }
}
