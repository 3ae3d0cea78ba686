// The commands of the terminal's prompt, such as `:definitions`.

import { fill, h } from "../dom.ts";
import { reportOf } from "../engine/failure.ts";
import type { Notice } from "../engine/protocol.ts";
import type { Session } from "../engine/session.ts";
import { Printed } from "../output/answer.ts";
import { reportView } from "../output/report.ts";
import { outputView, runInto } from "../output/run.ts";
import type { Desk } from "../store/desk.ts";

export function isCommand(text: string): boolean {
  return /^\s*(:|(quit|exit)\s*$)/.test(text);
}

/** The statements that have worked, as a script with their results as snapshots. */
export async function transcriptOf(session: Session): Promise<string> {
  let script = "";
  const listen = (notice: Notice): void => {
    if (notice.type === "file") script = notice.text;
  };
  await session.ask(["saveTranscript", "inputs.cgt"], { listen });
  return script;
}

/** A command that is only repeated, as after a reload, saves no file. */
export async function obey(area: HTMLElement, text: string, desk: Desk, isRepeat: boolean): Promise<void> {
  const { session } = desk;
  const [command, ...rest] = text.trim().split(" ");
  const name = rest.join(" ").trim().replaceAll('"', "") || "session.cgt";
  try {
    switch (command) {
      case ":definitions":
      case ":defs": {
        const definitions = (await session.ask(["definitions"])).join("\n");
        return fill(area, new Printed(definitions || "You have defined nothing yet.").element);
      }
      case ":save":
      case ":save!": {
        const script = await transcriptOf(session);
        if (!isRepeat) desk.save(name, script);
        return fill(area, outputView({ type: "file", name, text: script }, { session }));
      }
      case ":help":
        await runInto(area, { text: "help" }, { session });
        return;
      case ":quit":
      case ":q":
      case ":exit":
      case "quit":
      case "exit":
        return fill(area, h("p", "note", "Close the tab whenever you like: this browser keeps your work."));
      default:
        return fill(area, reportView({ message: "the commands are `:definitions` and `:save FILE`" }));
    }
  } catch (error) {
    fill(area, reportView(reportOf(error)));
  }
}
