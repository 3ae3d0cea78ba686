// The signatures of functions, for completions and for the call that is being typed.

import type { Builtin } from "../engine/protocol.ts";
import { reader } from "../engine/session.ts";
import { openBrackets } from "./brackets.ts";

const NAME = /[\p{L}_][\p{L}\p{N}_]*'*/u.source;

let builtins: Map<string, Builtin> | undefined;

export async function builtinsByName(): Promise<Map<string, Builtin>> {
  return (builtins ??= new Map((await reader.ask(["builtins"])).map((builtin) => [builtin.name, builtin])));
}

export function summary({ doc }: Builtin): string {
  return /^.*?\.(?= |$)/s.exec(doc)?.[0] ?? doc;
}

/** The signature of each function that a text defines, by its name. */
export function signaturesIn(text: string): Map<string, string> {
  const definitions = text.matchAll(RegExp(`\\b(?:def|game) +((${NAME}) *\\([^()]*\\))`, "gu"));
  return new Map(Array.from(definitions, ([, signature = "", name = ""]) => [name, signature]));
}

/** The name of the innermost function whose call is still open at the end of a text. */
export function calledAtEnd(text: string): string | undefined {
  const callee = RegExp(`${NAME}$`, "u");
  const names = openBrackets(text).map(
    ({ at, closer }) => closer === ")" && callee.exec(text.slice(Math.max(0, at - 60), at))?.[0],
  );
  return names.findLast((name) => typeof name === "string");
}
