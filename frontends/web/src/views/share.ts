// Making a link. The user sees all that is in it before it is copied.

import { button, counted, dialog, h, type Child } from "../dom.ts";
import { reportOf } from "../engine/failure.ts";
import { longText } from "../output/answer.ts";
import { LinkError, writeLink } from "../store/link.ts";
import type { Bundle } from "../store/records.ts";
import { alarm, copied, toast } from "../toast.ts";

function item(summary: Child[], text: string, isOpen = false): HTMLElement {
  const [shown, more] = longText(text);
  // It may scroll, and so must be able to take the focus.
  shown?.setAttribute("tabindex", "0");
  return h("li", {}, h("details", isOpen ? { open: "" } : {}, h("summary", {}, ...summary), shown, more));
}

type Files = Record<string, string>;

function contents({ entries, files, exploration }: Bundle, now: Files): Child[] {
  const file = ({ name, text }: Bundle["files"][number]): HTMLElement => {
    const lines = `, with ${counted(text.trimEnd().split("\n").length, "line")}`;
    const isOld = now[name] !== text;
    const age = isOld && h("strong", {}, `, as it was read. It has since been ${name in now ? "changed" : "removed"}.`);
    return item(["The file ", h("code", {}, name), lines, age], text, isOld);
  };
  const inputs = entries.map(({ text }) => text).join("\n");
  const hasLeftovers = entries.some(({ stopped }) => stopped?.leftovers);
  const moves = exploration?.steps.length ? `, after ${counted(exploration.steps.length, "move")}` : "";
  return [
    exploration && item([`The position${moves}`], exploration.expression, true),
    entries.length > 0 && item([`${counted(entries.length, "input")} at the prompt`], inputs, true),
    hasLeftovers && h("li", {}, "The variables of a stopped input, as it left them"),
    ...files.map(file),
  ];
}

function offer(bundle: Bundle, now: Files, link: string): void {
  const field = h("input", { readonly: "", "aria-label": "Link", value: link });
  const copy = async (): Promise<void> => {
    if (!(await copied(link))) {
      field.select();
      advice.textContent = "This browser does not let the page copy. The link is selected, so copy it yourself.";
      return;
    }
    box.close();
    toast("Link copied.");
  };
  const held = contents(bundle, now).filter(Boolean);
  const advice = h("p", "note", "It holds nothing else. Whoever opens it works out the answers again.");
  const box = dialog(
    "Share a link",
    h("p", {}, held.length > 0 ? "Anyone who has the link can read:" : "The link only names this lesson."),
    h("ul", "holdings", ...held),
    advice,
    h("div", "controls", field, button("Copy link", copy, { class: "primary", autofocus: "" })),
  );
}

/** `bundle` gives nothing if the user has gone on to something else. */
export function shareButton(bundle: () => Bundle | Promise<Bundle | undefined>, files: () => Files): HTMLButtonElement {
  const share = async (): Promise<void> => {
    try {
      const held = await bundle();
      if (held) offer(held, files(), new URL(`#${await writeLink(held)}`, location.href).href);
    } catch (error) {
      alarm(error instanceof LinkError ? error.message : `No link was made: ${reportOf(error).message}.`);
    }
  };
  return button("Share", share, { title: "Make a link that shows this" });
}
