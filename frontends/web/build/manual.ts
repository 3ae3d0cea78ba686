// Makes the module `virtual:manual`: the pages that the README lists, in its order, and the chapters of the course.

import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "vite";
import type { Books, Page } from "../src/manual/page.ts";
import { EXAMPLES, resolveLinks, type Draft } from "./links.ts";
import { headingsOf, parse, render, slug } from "./markdown.ts";

const ID = "virtual:manual";
const ROOT = new URL("../../../", import.meta.url);
const REFERENCE = "docs/functions.md";
const COURSE = "examples/course/";

type Read = (path: string) => string;

/** The reference is its opening, and then a page for each topic. */
function topicsOf(whole: Draft): Draft[] {
  const starts = headingsOf(whole.tokens).filter(({ level }) => level === 2);
  const topics = starts.map(({ text, index }, rank): Draft => {
    const tokens = whole.tokens.slice(index, starts[rank + 1]?.index);
    for (const token of tokens) {
      if (token.type.startsWith("heading_")) token.tag = `h${String(Number(token.tag.slice(1)) - 1)}`;
    }
    // An address is easier to pass on without accents, and `slug` drops those that stand apart.
    return { ...whole, name: `${whole.name}-${slug(text.normalize("NFD"))}`, tokens, parent: whole.name };
  });
  // The opening's own list has only the functions. This one has every topic, with its ideas and keywords.
  const list = topics.map(({ tokens }) => {
    const [topic, ...entries] = headingsOf(tokens);
    const links = entries.map(({ text, anchor }) => `[\`${text}\`](#${anchor})`);
    return `- **[${topic?.text ?? ""}](#${topic?.anchor ?? ""})** ${links.join(" ")}`;
  });
  const end = whole.tokens.findIndex(({ type, tag }) => type === "bullet_list_open" || tag === "h2");
  const index = parse(list.join("\n"));
  index[0]?.attrSet("class", "index");
  return [{ ...whole, tokens: [...whole.tokens.slice(0, end), ...index] }, ...topics];
}

function manualDrafts(read: Read): Draft[] {
  const table = /^## Documentation\n([^]*?)(?=^## |$(?![^]))/m.exec(read("README.md"))?.[1] ?? "";
  const paths = new Set(Array.from(table.matchAll(/\]\(([\w/-]+\.md)\)/g), ([, path = ""]) => path));
  const pages = [...paths].flatMap((path) => {
    const name = path === EXAMPLES ? "examples" : posix.basename(path, ".md").toLowerCase();
    const draft: Draft = { book: "manual", name, path, tokens: parse(read(path)) };
    return path === REFERENCE ? topicsOf(draft) : draft;
  });
  return [{ book: "manual", name: "contents", path: "README.md", tokens: parse(`# Manual\n${table}`) }, ...pages];
}

/** The first file holds only the title. */
function courseDrafts(read: Read): Draft[] {
  const [cover = "", ...files] = readdirSync(new URL(COURSE, ROOT))
    .filter((file) => file.endsWith(".md"))
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const chapters = files.map((file): Draft => {
    const path = COURSE + file;
    return { book: "course", name: file.replace(/^\d+-|\.md$/g, ""), path, tokens: parse(read(path)) };
  });
  const list = chapters.map(({ path, tokens }) => {
    const [title, ...sections] = headingsOf(tokens).filter(({ level }) => level <= 2);
    const file = posix.basename(path);
    const links = sections.map(({ text, anchor }) => `[${text}](${file}#${anchor})`);
    return `- **[${title?.text ?? file}](${file})** ${links.join(" ")}`;
  });
  const field = (name: string): string => new RegExp(`^${name}: (.*)`, "m").exec(read(COURSE + cover))?.[1] ?? "";
  const words =
    "Every figure and answer is worked out in your browser as you read, and you can change the code of each.";
  const tokens = parse(`# ${field("title")}\n\n${field("subtitle")}. ${words}\n\n${list.join("\n")}`);
  tokens.find(({ type }) => type === "bullet_list_open")?.attrSet("class", "index chapters");
  return [{ book: "course", name: "contents", path: COURSE + cover, tokens }, ...chapters];
}

function books(read: Read): Books {
  const [course, manual] = [courseDrafts(read), manualDrafts(read)];
  const finish = (draft: Draft): Page => {
    const { name, tokens, parent } = draft;
    resolveLinks(draft, [...course, ...manual]);
    return { name, title: headingsOf(tokens)[0]?.text ?? name, html: render(tokens), parent };
  };
  return { course: course.map(finish), manual: manual.map(finish) };
}

export function manual(): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    load(id): string | null {
      if (id !== `\0${ID}`) return null;
      const read = (path: string): string => {
        const file = fileURLToPath(new URL(path, ROOT));
        this.addWatchFile(file);
        return readFileSync(file, "utf8").replaceAll("\r\n", "\n");
      };
      return `export default ${JSON.stringify(books(read))}`;
    },
  };
}
