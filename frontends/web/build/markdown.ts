// Markdown as the books need it: with anchors, formulas and cells marked for the page to take up.

import MarkdownIt, { type Token } from "markdown-it";
import math from "markdown-it-math/no-default-renderer";
import type { CellKind } from "../src/manual/page.ts";

export type { Token };

export interface Heading {
  level: number;
  text: string;
  anchor: string;
  /** Where it starts among the tokens. */
  index: number;
}

const INLINE = "cgt:";
const markdown = new MarkdownIt({ html: false });
const { escapeHtml } = markdown.utils;

markdown.use(math, {
  inlineRenderer: (latex: string) => `<span data-math>${escapeHtml(latex)}</span>`,
  blockRenderer: (latex: string) => `<p data-math="display">${escapeHtml(latex)}</p>`,
});

function cellKind({ info, content }: Token): CellKind | undefined {
  const [language, option] = info.trim().split(/\s+/);
  if (option === "ignore") return undefined;
  if (content.startsWith("cgt> ") && (!language || language === "cgt")) return "transcript";
  if (language !== "cgt") return undefined;
  return option === "hide" ? "hidden" : "script";
}

markdown.renderer.rules.fence = (tokens, index): string => {
  const fence = tokens[index] as Token;
  const kind = cellKind(fence);
  return `<pre${kind ? ` data-cell="${kind}"` : ""}><code>${escapeHtml(fence.content.trimEnd())}</code></pre>\n`;
};

/** As GitHub makes it, so that one link serves both. */
export function slug(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

export function parse(source: string): Token[] {
  const tokens = markdown.parse(source.replace(/^<!--[^]*?-->$/gm, ""), {});
  const counts = new Map<string, number>();
  for (const [index, token] of tokens.entries()) {
    if (token.type === "heading_open") {
      const anchor = slug(tokens[index + 1]?.content ?? "");
      const count = counts.get(anchor) ?? 0;
      counts.set(anchor, count + 1);
      token.attrSet("data-anchor", count > 0 ? `${anchor}-${String(count)}` : anchor);
    }
    for (const code of token.children ?? []) {
      if (code.type !== "code_inline" || !code.content.startsWith(INLINE)) continue;
      code.content = code.content.slice(INLINE.length).trim();
      code.attrSet("data-cell", "inline");
    }
  }
  return tokens;
}

export function headingsOf(tokens: Token[]): Heading[] {
  return tokens.flatMap((token, index) => {
    if (token.type !== "heading_open") return [];
    const text = (tokens[index + 1]?.children ?? []).map(({ content }) => content).join("");
    return { level: Number(token.tag.slice(1)), text, anchor: String(token.attrGet("data-anchor")), index };
  });
}

export function render(tokens: Token[]): string {
  return markdown.renderer.render(tokens, markdown.options, {});
}
