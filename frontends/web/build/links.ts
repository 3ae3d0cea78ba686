// Turns links between the repository's files into addresses in the page.

import { posix } from "node:path";
import { addressOf, type BookName } from "../src/manual/page.ts";
import { headingsOf, type Token } from "./markdown.ts";

export const EXAMPLES = "examples/README.md";

/** A page whose links are still those of its file. */
export interface Draft {
  book: BookName;
  name: string;
  /** From the root of the repository. One file may make several pages. */
  path: string;
  tokens: Token[];
  parent?: string;
}

function addressIn(drafts: Draft[], anchor: string, words: string): string | undefined {
  const places = drafts.flatMap((draft) => headingsOf(draft.tokens).map((heading) => ({ ...draft, ...heading })));
  // `left` and `Left` ask for the same anchor, as do the topic Heat and `heat`. The link's own words tell them apart.
  const alike = places.filter((place) => place.anchor.replace(/-\d+$/, "") === anchor || place.anchor === anchor);
  const place = alike.find(({ text }) => text === words) ?? alike.find((place) => place.anchor === anchor);
  if (place) return addressOf(place.book, place.name, place.level > 1 ? place.anchor : undefined);
  return drafts[0] && addressOf(drafts[0].book, drafts[0].name, anchor);
}

/** Nothing, for a file that is not part of the site. */
function address(path: string, anchor: string, words: string, drafts: Draft[]): string | undefined {
  const pagesOf = (file: string): Draft[] => drafts.filter((draft) => draft.path === file);
  if (/^examples\/.*\.cgt$/.test(path)) return `#scripts/lessons/${posix.relative("examples", path)}`;
  const [isFolder, folder = ""] = /^examples(?:\/([\w-]+))?\/?$/.exec(path) ?? [];
  if (!isFolder) return addressIn(pagesOf(path), anchor, words);
  return folder === "course" ? addressOf("course", "contents") : addressIn(pagesOf(EXAMPLES), folder, words);
}

export function resolveLinks({ path, tokens }: Draft, drafts: Draft[]): void {
  const folders = new Set<string>();
  for (const line of tokens.map(({ children }) => children ?? [])) {
    for (const [index, link] of line.entries()) {
      const href = decodeURI(String(link.attrGet("href")));
      if (link.type !== "link_open" || /^https?:/.test(href)) continue;
      const [file = "", anchor = ""] = href.split("#");
      const target = file ? posix.join(posix.dirname(path), file) : path;
      const words = line[index + 1]?.content ?? "";
      const found = address(target, anchor, words, drafts);
      link.attrs = found ? [["href", found]] : [];
      if (!found && words !== target) link.attrSet("data-file", target);
      // A link to a folder of lessons leads to the first of them in the list.
      const folder = posix.dirname(file);
      if (path === EXAMPLES && file.endsWith(".cgt") && !folders.has(folder)) {
        link.attrSet("data-anchor", folder);
        folders.add(folder);
      }
    }
  }
}
