// What can be seen of an input without the engine: its open brackets and blocks.

const CLOSERS: Record<string, string | undefined> = { "(": ")", "[": "]", "{": "}", "⟨": "⟩" };
/** Strings, misère values such as `*[2#0]`, and comments, in which a bracket is none. */
const OPAQUE = /r"[^"]*"?|["“](?:[^"”\\]|\\.)*["”]?|[*∗]\[[^\]\s]*\]|#.*/g;

export interface OpenBracket {
  at: number;
  closer: string;
}

function codeOf(text: string): string {
  return text.replace(OPAQUE, (found) => (found.startsWith("#") ? " " : "_").repeat(found.length));
}

/** The outermost comes first. */
export function openBrackets(text: string): OpenBracket[] {
  const open: OpenBracket[] = [];
  for (const { 0: letter, index: at } of codeOf(text).matchAll(/[()[\]{}⟨⟩]/g)) {
    const closer = CLOSERS[letter];
    if (closer) open.push({ at, closer });
    else if (open.at(-1)?.closer === letter) open.pop();
  }
  return open;
}

/** Whether it leaves a bracket or a block open. */
export function opensSomething(text: string): boolean {
  const code = codeOf(text);
  const blocks =
    code.match(/(^|;)\s*((for|while)\b|if\b(?![^;\n]*\bthen\b)|(memo def|def|game)\b[^=;\n]*(?=;|$))/gm) ?? [];
  const ends = code.match(/\bend\b/g) ?? [];
  return openBrackets(text).length > 0 || blocks.length > ends.length;
}

/** A guess that serves until the engine has answered. */
export function looksUnfinished(text: string): boolean {
  return opensSomething(text) || /[-+=,/]\s*$/.test(codeOf(text));
}
