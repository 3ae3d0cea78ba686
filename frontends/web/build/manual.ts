// Turns the pages of docs/ into the module `virtual:manual`, in the order in which the README lists them.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import MarkdownIt from "markdown-it";
import type { Plugin } from "vite";
import type { Page } from "../src/manual/page.ts";

const ID = "virtual:manual";
const ROOT = new URL("../../../", import.meta.url);
const markdown = new MarkdownIt({ html: false });

/** As GitHub makes it, so that one link serves both. */
function anchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** Nothing, for a file that is not part of the site. */
function route(href: string, page: string): string | undefined {
  const [, name, section] = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(href) ?? [];
  if (name ?? section) return ["#manual", name ?? page, ...(section ? [section] : [])].join("/");
  if (href.startsWith("../examples")) return "#scripts";
  return href.startsWith("https://") ? href : undefined;
}

function render(name: string, source: string): Page {
  const tokens = markdown.parse(source, {});
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") token.attrSet("data-anchor", anchor(tokens[index + 1]?.content ?? ""));
    for (const link of token.children?.filter((child) => child.type === "link_open") ?? []) {
      const href = route(String(link.attrGet("href")), name);
      link.attrs = href ? [["href", href]] : [];
    }
  }
  return { name, title: tokens[1]?.content ?? name, html: markdown.renderer.render(tokens, markdown.options, {}) };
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
        return readFileSync(file, "utf8");
      };
      const contents = read("README.md").split("## Documentation")[1] ?? "";
      const names = new Set(Array.from(contents.matchAll(/\(docs\/([\w-]+)\.md\)/g), ([, name = ""]) => name));
      return `export default ${JSON.stringify([...names].map((name) => render(name, read(`docs/${name}.md`))))}`;
    },
  };
}
