// The dialog for one's work as a whole: how it is kept, export and import, the bin, and the links that were worked in.

import { button, chooser, counted, dialog, download, fill, h, type Child } from "../dom.ts";
import { ArchiveError, binned, discard, exportWork, importWork } from "../store/archive.ts";
import type { Desk } from "../store/desk.ts";
import { forgetLink, openedLinks } from "../store/links.ts";
import type { Binned } from "../store/records.ts";
import { askToPersist, store } from "../store/store.ts";

const QUOTED = 50;

function when(time: number): HTMLElement {
  return h("span", "note", new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }));
}

/** For files that were added under other names, since their own were taken. */
export function renamings(renamed: [string, string][]): string {
  return renamed
    .map(([name, free]) => ` You had another ${name}, so this one is ${free}. A script that reads it needs that name.`)
    .join("");
}

function described(item: Binned): Child[] {
  if ("name" in item) return [h("code", {}, item.name)];
  return [`${counted(item.entries.length, "input")}, from `, h("code", {}, item.entries[0]?.[1].text.slice(0, QUOTED))];
}

/** A button for what cannot be undone. It asks once more. */
function finalButton(label: string, act: () => void): HTMLElement {
  return button(label, () => confirm(`${label}? This cannot be undone.`) && act());
}

function bin(own: Desk, say: (words: string) => void): Child[] {
  const items = binned().reverse();
  const row = ([id, item]: [string, Binned]): HTMLElement => {
    const restore = (): void => {
      const name = own.restore(id);
      say(name === undefined ? "The inputs are back, at the end of your prompt." : `It is back, as ${name}.`);
    };
    const forGood = finalButton("Delete for good", () => discard([id]));
    return h("li", {}, h("span", {}, ...described(item), when(item.time)), button("Restore", restore), forGood);
  };
  if (items.length === 0) return [h("p", "note", "It is empty. What you clear, delete or replace comes here.")];
  return [h("ul", "rows", ...items.map(row)), finalButton("Empty the bin", () => discard(items.map(([id]) => id)))];
}

function links(close: () => void): Child[] {
  const edited = openedLinks().filter(([, link]) => link.isEdited);
  const row = ([id, { route, time }]: (typeof edited)[number]): HTMLElement => {
    const link = h("a", { href: `#${route.slice(0, -1)}` }, "Open the link");
    link.addEventListener("click", close);
    return h(
      "li",
      {},
      h("span", {}, link, when(time)),
      finalButton("Forget this work", () => forgetLink(id)),
    );
  };
  return edited.length === 0 ? [] : [h("h3", {}, "Links that you have worked in"), h("ul", "rows", ...edited.map(row))];
}

async function keeping(): Promise<string> {
  if (store.hasFailed()) {
    return "The browser has not saved your latest changes, as its storage is full or turned off. It is being tried again. Empty the bin to make room, or export your work before you leave.";
  }
  const isPersistent = "storage" in navigator && (await navigator.storage.persisted().catch(() => false));
  return isPersistent
    ? "Your work is saved in this browser, which has agreed to keep it."
    : "Your work is saved in this browser, which has not agreed to keep it for good. Safari deletes it after a week without a visit, so export what matters.";
}

export function showWork(own: Desk): void {
  askToPersist();
  const [state, news, lists] = [h("p"), h("p", { role: "status" }), h("div")];
  const say = (words: string): void => fill(news, words);
  const take = async ([file]: File[]): Promise<void> => {
    try {
      if (file) say(`It is added to your work.${renamings(importWork(own, await file.text()))}`);
    } catch (error) {
      say(error instanceof ArchiveError ? error.message : `The file could not be read: ${String(error)}`);
    }
  };
  const name = `cgt-work-${new Date().toISOString().slice(0, 10)}.json`;
  const transfer = h(
    "div",
    "controls",
    button("Export all", () => download(name, exportWork()), { autofocus: "" }),
    chooser("Import…", take, { accept: ".json,application/json" }),
  );
  const box = dialog("Your work", state, transfer, news, lists);
  const open = new AbortController();
  const refresh = (): void => {
    void keeping().then((words) => fill(state, words));
    fill(lists, h("h3", {}, "Bin"), ...bin(own, say), ...links(() => box.close()));
  };
  store.watch((keys) => keys.some((key) => /^(bin|opened)\//.test(key)) && refresh(), open.signal);
  store.watchFailures(refresh, open.signal);
  box.addEventListener("close", () => open.abort());
  refresh();
}
