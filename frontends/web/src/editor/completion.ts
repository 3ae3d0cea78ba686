// Completes names, commands, and symbols such as \up.

import {
  acceptCompletion,
  autocompletion,
  currentCompletions,
  setSelectedCompletion,
  selectedCompletionIndex,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap, type EditorView } from "@codemirror/view";
import { h, withCode } from "../dom.ts";
import { reader, type Session } from "../engine/session.ts";
import { builtinsByName, signaturesIn, summary } from "./signatures.ts";

const LISTING_MS = 5000;

async function complete(context: CompletionContext, session: Session): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  // Without this, a key that is typed while an empty answer is on its way gets no list.
  context.addEventListener("abort", () => undefined, { onDocChange: true });
  const symbol = context.matchBefore(/\\[\w^]*/);
  if (symbol) {
    const symbols = (await reader.ask(["symbols"])).filter(([name]) => name.startsWith(symbol.text));
    const options = symbols.map(([label, apply]) => ({ label, apply, detail: apply }));
    return { from: symbol.from, options, filter: false };
  }
  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  if (!word || (word.text.length < 2 && !explicit)) return null;
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, word.from - line.from);
  if (before === ":") return { from: word.from, options: [{ label: "definitions" }, { label: "save" }] };
  const stretches = await reader.ask(["highlights", line.text.slice(0, pos - line.from)]);
  if (stretches.some(({ kind, to }) => to > before.length && ["comment", "string"].includes(kind))) return null;
  const source = session.isSoonReady ? session : reader;
  const [known, definitions, builtins] = await Promise.all([
    source.ask(["completions", word.text], { patience: LISTING_MS }),
    source.ask(["definitions"], { patience: LISTING_MS }),
    builtinsByName(),
  ]);
  // A script's own names are not defined until it runs.
  const text = state.doc.toString();
  const written = text.match(/[\p{L}_][\p{L}\p{N}_]*(?= *(\([^()]*\))? *=[^=])/gu) ?? [];
  const names = [...new Set([...known, ...written])].filter((name) => name.startsWith(word.text)).sort();
  if (names.every((name) => name === word.text)) return null;
  const own = signaturesIn([...definitions, text].join("\n"));
  const option = (label: string): Completion => {
    const builtin = own.has(label) ? undefined : builtins.get(label);
    const info = builtin && ((): Node => h("div", {}, ...withCode(summary(builtin))));
    return { label, detail: (own.get(label) ?? builtin?.signature)?.slice(label.length), info };
  };
  return { from: word.from, options: names.map(option), filter: false };
}

function acceptOnTab(view: EditorView): boolean {
  if (currentCompletions(view.state).length === 0) return false;
  view.dispatch({ effects: setSelectedCompletion(selectedCompletionIndex(view.state) ?? 0) });
  return acceptCompletion(view);
}

export function completion(session: Session): Extension {
  return [
    autocompletion({
      override: [(context): Promise<CompletionResult | null> => complete(context, session).catch(() => null)],
      selectOnOpen: false,
      icons: false,
      activateOnTypingDelay: 0,
      updateSyncTime: 0,
      interactionDelay: 0,
    }),
    keymap.of([{ key: "Tab", run: acceptOnTab }]),
  ];
}
