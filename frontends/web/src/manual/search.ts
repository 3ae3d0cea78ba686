// The search, in a dialog. The focus stays in its field, while the arrow keys choose among the hits.

import { counted, dialog, fill, h, type Child } from "../dom.ts";
import type { Books } from "./page.ts";
import { folded, Index, WORD, type Hit } from "./sections.ts";

/** How many characters of a section are quoted before its first match, and in all. */
const [LEAD, EXCERPT] = [40, 170];
const MOST_HITS = 30;

let index: Index | undefined;
let lastQuery = "";

function excerpt({ text, code, terms, isEntry }: Hit): Child[] {
  const matchesIn = (words: string): RegExpExecArray[] =>
    [...words.matchAll(WORD)].filter(([word]) => terms.includes(folded(word)));
  const isInCode = !isEntry && matchesIn(text).length === 0 && matchesIn(code).length > 0;
  const whole = (isInCode ? code : text).replace(/\s+/g, " ");
  // An entry starts with its signature.
  const first = isEntry ? 0 : (matchesIn(whole)[0]?.index ?? 0);
  const start = first > LEAD ? whole.lastIndexOf(" ", first - LEAD) + 1 : 0;
  const quoted = whole.slice(start, start + EXCERPT);
  const pieces: Child[] = [start > 0 && "… "];
  let done = 0;
  for (const { 0: word, index: from } of matchesIn(quoted)) {
    pieces.push(quoted.slice(done, from), h("mark", {}, word));
    done = from + word.length;
  }
  return [...pieces, quoted.slice(done), start + EXCERPT < whole.length && "…"];
}

function hitView(hit: Hit, rank: number): HTMLElement {
  return h(
    "div",
    { role: "option", id: `hit-${String(rank)}` },
    h("strong", {}, hit.isEntry ? h("code", {}, hit.title) : hit.title),
    h("span", "note", ` ${hit.where} `),
    h("span", "excerpt", ...excerpt(hit)),
  );
}

export function showSearch(books: Books, go: (address: string) => void): HTMLDialogElement {
  const field = h("input", {
    type: "text",
    role: "combobox",
    placeholder: "A function, or any words",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "aria-label": "Search the manual and the course",
    "aria-controls": "hits",
    "aria-autocomplete": "list",
  });
  const list = h("div", { id: "hits", role: "listbox", "aria-label": "Results" });
  const status = h("p", { class: "note", role: "status" });
  let options: HTMLElement[] = [];
  let chosen = 0;
  const choose = (rank: number): void => {
    chosen = rank;
    for (const option of options) option.ariaSelected = String(option === options[rank]);
    field.setAttribute("aria-activedescendant", options[rank]?.id ?? "");
    options[rank]?.scrollIntoView({ block: "nearest" });
  };
  const search = (): void => {
    lastQuery = field.value;
    const isBlank = lastQuery.trim() === "";
    const hits = isBlank ? [] : (index ??= new Index(books)).find(lastQuery);
    options = hits.slice(0, MOST_HITS).map((hit, rank) => {
      const option = hitView(hit, rank);
      option.addEventListener("click", () => go(hit.address));
      return option;
    });
    fill(list, ...options);
    list.hidden = options.length === 0;
    field.ariaExpanded = String(options.length > 0);
    if (isBlank) fill(status, "It looks in the manual, the course and the list of lessons.");
    else if (hits.length === 0) fill(status, "Nothing was found. Try fewer words, or others.");
    else fill(status, hits.length > MOST_HITS && `The best ${String(MOST_HITS)} of `, counted(hits.length, "result"));
    choose(0);
  };
  field.addEventListener("input", search);
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || options.length === 0) return;
    if (event.key === "Enter") options[chosen]?.click();
    else if (event.key === "ArrowDown") choose((chosen + 1) % options.length);
    else if (event.key === "ArrowUp") choose((chosen + options.length - 1) % options.length);
    else return;
    event.preventDefault();
  });
  const element = dialog("Search", field, status, list);
  element.classList.add("search");
  field.value = lastQuery;
  search();
  field.focus();
  field.select();
  return element;
}
