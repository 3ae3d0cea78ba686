// Errors and warnings, with the place underlined.

import { h, withCode } from "../dom.ts";
import type { Report } from "../engine/protocol.ts";

/** How much of a long line is quoted on each side of a place, and of a long place. */
const CONTEXT = 80;

function quotation(source: string, name: string, label: NonNullable<Report["labels"]>[number]): HTMLElement {
  const earlier = source.slice(0, label.from).split("\n");
  const before = earlier.at(-1) ?? "";
  const [place = "", ...further] = source.slice(label.from, label.to).split("\n");
  const after = further.length > 0 ? " …" : (source.slice(label.to).split("\n", 1)[0] ?? "");
  const start = (text: string): string => (text.length > CONTEXT ? `${text.slice(0, CONTEXT)}…` : text);
  const end = before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before;
  const line = `line ${String(earlier.length)}`;
  const where = name === "input" ? source.includes("\n") && line : `${name}, ${line}`;
  return h(
    "div",
    "quotation",
    where && h("span", "where", where),
    h("code", {}, end, h("mark", {}, start(place) || " "), start(after)),
    label.words !== null && h("span", "label", ...withCode(label.words)),
  );
}

export function reportView(report: Report, severity: "error" | "warning" = "error"): HTMLElement {
  const { message, help, stop, source, sourceName, labels = [], calls = [] } = report;
  if (stop === "Interrupted") return h("p", "note stopped", "Stopped.");
  return h(
    "div",
    `report ${severity}`,
    h("p", "message", h("strong", {}, `${severity}: `), ...withCode(message)),
    ...labels.map((label) => source && quotation(source, sourceName ?? "input", label)),
    ...calls.map((call) => h("p", "call", ...withCode(call))),
    help && h("p", "help", h("strong", {}, "help: "), ...withCode(help)),
  );
}
