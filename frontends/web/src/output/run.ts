// Runs a program, and shows each output as it comes.

import { MatchView } from "../board/match.ts";
import { button, download, h, type Child } from "../dom.ts";
import type { Answer, Notice, Output } from "../engine/protocol.ts";
import type { Outcome, RunWatch, Scripted, Session } from "../engine/session.ts";
import type { MatchState } from "../store/records.ts";
import { Activity } from "./activity.ts";
import { answerView, longText, Printed } from "./answer.ts";
import { reportView } from "./report.ts";

const LAST_CHARACTERS = 600;

export interface Setting {
  session: Session;
  /** Further buttons for an answer. */
  actions?: (answer: Answer) => Child;
  /** The games in play by their ranks, and a call for when one changes. */
  matches?: () => Record<string, MatchState> | undefined;
  onMatch?: (rank: number, state: MatchState) => void;
  /** Hears of each game as it is shown. */
  onBoard?: (rank: number, view: MatchView) => void;
  listen?: (notice: Notice) => void;
  onOutcome?: RunWatch["onOutcome"];
  /** For a caller that may stop this run, or say why it waits. */
  activity?: Activity;
  /** Whether each result is marked with the line that gave it. */
  showsLines?: boolean;
}

function downloadButton(name: string, text: string): HTMLElement {
  return button(`Download ${name}`, () => {
    download(name, text);
  });
}

export function outputView(output: Output, setting: Setting): HTMLElement {
  switch (output.type) {
    case "answer": {
      const { answer, whole: key } = output;
      const whole = key && ((isLatex: boolean): Promise<string> => setting.session.ask(["wholeText", key, isLatex]));
      return answerView(answer, whole ?? undefined, setting.actions?.(answer));
    }
    case "warning":
      return reportView(output.report, "warning");
    case "match": {
      const rank = output.terms.key[1];
      const keep = (state: MatchState): void => setting.onMatch?.(rank, state);
      const view = new MatchView(setting.session, output.terms, setting.matches?.()?.[rank], keep);
      setting.onBoard?.(rank, view);
      return view.element;
    }
    case "file":
      return h("div", "saved", downloadButton(output.name, output.text));
    case "overflow": {
      const end = output.isWhole ? "It ends:" : "The file has only its first 32 MiB.";
      const note = h("p", "note", `The rest of the output is too much to show. ${end}`);
      const last = output.isWhole ? longText(`…${output.text.slice(-LAST_CHARACTERS)}`) : [];
      return h("div", "saved", note, ...last, downloadButton("output.txt", output.text));
    }
  }
}

export function isOutput(notice: Notice): notice is Output {
  return ["answer", "warning", "match", "file", "overflow"].includes(notice.type);
}

/** Any error in the outcome has been shown. */
export async function runInto(area: HTMLElement, script: Scripted, setting: Setting): Promise<Outcome> {
  const { session, activity = new Activity(), onOutcome, showsLines } = setting;
  area.append(activity.element);
  area.setAttribute("aria-busy", "true");
  const files = new Map<string, HTMLElement>();
  let printed: { view: Printed; line: number } | undefined;
  const listen = (notice: Notice): void => {
    activity.listen(notice);
    setting.listen?.(notice);
    if (!isOutput(notice)) return;
    const answer = notice.type === "answer" ? notice.answer : undefined;
    if (answer?.kind === "print" && printed && (!showsLines || printed.line === answer.line)) {
      return printed.view.add(answer.text);
    }
    if (notice.type === "overflow") printed?.view.addUnseen(notice.text.replace(/\n$/, ""));
    printed = answer?.kind === "print" ? { view: new Printed(answer.text), line: answer.line } : undefined;
    const view = printed?.view.element ?? outputView(notice, setting);
    if (answer && showsLines) view.dataset.line = String(answer.line);
    if (notice.type === "file") {
      files.get(notice.name)?.remove();
      files.set(notice.name, view);
    }
    activity.element.before(view);
  };
  const outcome = await session.run(script, { signal: activity.signal, onStart: activity.onStart, listen, onOutcome });
  activity.element.replaceWith(...(outcome.error ? [reportView(outcome.error)] : []));
  area.removeAttribute("aria-busy");
  return outcome;
}
