// The course and the manual, as the build makes them from Markdown.

export type BookName = "course" | "manual";

/**
 * In its HTML, a place that links can reach has `data-anchor`, a formula has `data-math`, and code that can be run has
 * `data-cell`, which is a `CellKind`.
 */
export interface Page {
  name: string;
  title: string;
  html: string;
  /** For a topic of the reference: the page that lists it. Each example of a topic stands alone. */
  parent?: string;
}

/** Of a `hidden` cell only the results are shown, and an `inline` one stands in a sentence. */
export type CellKind = "transcript" | "script" | "hidden" | "inline";

/** The first page of each is its contents. */
export type Books = Record<BookName, Page[]>;

export function addressOf(book: string, page: string, anchor?: string): string {
  return `#${book}/${page}${anchor ? `/${encodeURIComponent(anchor)}` : ""}`;
}
