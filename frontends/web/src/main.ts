// Shows the view that the page's fragment names: `prompt`, `explore`, `scripts/FILE`, `course/…` or `manual/…`.
// The first three may follow a link, and then show what it brought.

import { button, fill, h, type Child } from "./dom.ts";
import { engineModule } from "./engine/module.ts";
import { keepOffline } from "./offline/offline.ts";
import { copyFormulasAsText, loadTypesetter } from "./output/formula.ts";
import { discard, rescue } from "./store/archive.ts";
import { Desk } from "./store/desk.ts";
import { readLink, type LinkError } from "./store/link.ts";
import { deskOfLink, forgetIdleLinks, resetLink } from "./store/links.ts";
import { Exploration, Text, type Bundle } from "./store/records.ts";
import { store } from "./store/store.ts";
import "./style/index.css";
import { alarm, toast, toastArea } from "./toast.ts";
import { Bar, BOOKS, TABS } from "./views/bar.ts";
import type { View } from "./views/view.ts";
import { Views } from "./views/views.ts";
import { renamings, showWork } from "./views/work.ts";

interface Linked {
  views: Views;
  bundle: Bundle;
}

engineModule().catch(() => undefined);
void loadTypesetter();
await store.load();
store.onOverwrite = (key, text): void => {
  const name = rescue(key, text);
  if (name !== undefined)
    alarm(`Another tab changed ${name} at the same time. Its version is in the bin, under Your work.`);
};
forgetIdleLinks();
discard([]);

const ownDesk = new Desk();
const bar = new Bar(() => showWork(ownDesk));
const banner = h("div", "banner");
const main = h("main");
let own: Views | undefined;
let linked: Linked | undefined;
let shown: View | undefined;
/** What the tabs lead to, also from the manual. */
let deskRoute = "";
/** The link that Edit in a book has opened. Back in the book, the tabs lead to one's own work again. */
let exampleRoute: string | undefined;
let isInBook = false;

async function openLink(version: string, data: string): Promise<Linked> {
  const route = `link/${version}/${data}/`;
  if (linked?.views.desk.route !== route) {
    const bundle = await readLink(version, data);
    linked?.views.close();
    linked = { views: new Views(deskOfLink(route, bundle)), bundle };
  }
  return linked;
}

function linkControls({ views, bundle }: Linked, tab: string): Child[] {
  const { desk } = views;
  const keep = (): void => {
    const renamed = ownDesk.take(desk.entries(), Object.entries(desk.files()));
    const script = desk.read("script", Text) ?? "";
    const kept = renamed.find(([name]) => name === script)?.[1] ?? script;
    if (tab === "explore") ownDesk.write("exploration", desk.read("exploration", Exploration));
    own?.close();
    own = undefined;
    location.hash = tab === "scripts" ? `scripts/${encodeURIComponent(kept)}` : tab;
    (renamed.length > 0 ? alarm : toast)(`It is now part of your own work.${renamings(renamed)}`);
  };
  const reset = (): void => {
    views.close();
    resetLink(desk, bundle);
    linked = undefined;
    void navigate();
    toast("The link is as it came. What you had changed is in the bin.");
  };
  return [button("Keep in my work", keep), button("Reset", reset, { title: "Put the link back as it came" })];
}

function show(tab: string, view: View | undefined, ...notice: Child[]): void {
  shown?.leave?.();
  isInBook = BOOKS.includes(tab);
  bar.show(tab, deskRoute, view?.tools ?? []);
  fill(banner, notice.length > 0 && h("p", { role: view ? "note" : "alert" }, ...notice));
  if (view !== shown || !view) fill(main, banner, view?.element);
  scrollTo(0, 0);
  shown = view;
}

async function navigate(): Promise<void> {
  const { hash } = location;
  const [first = "", ...rest] = hash.slice(1).split("/");
  const back = h("a", { href: "#prompt" }, "Go to your own work");
  if (BOOKS.includes(first)) {
    // Their text is fetched only when it is wanted.
    const books = await import("./manual/books.ts").catch(() => undefined);
    if (location.hash !== hash) return;
    if (!books) return show("", undefined, `The ${first} could not be fetched. Reload the page to try again. `, back);
    if (deskRoute === exampleRoute) deskRoute = "";
    show(first, books.bookNamed(first));
  } else if (first === "link") {
    const [version = "", data = "", named] = rest.splice(0, 3);
    const opened = await openLink(version, data).catch((error: unknown) => error as LinkError);
    if (location.hash !== hash) return;
    const route = opened instanceof Error ? "" : opened.views.desk.route;
    if (isInBook && route !== deskRoute) exampleRoute = route;
    deskRoute = route;
    if (opened instanceof Error) return show("", undefined, `${opened.message} Nothing of yours has changed. `, back);
    const { exploration, script } = opened.bundle;
    const tab = named ?? (exploration ? "explore" : script === undefined ? "prompt" : "scripts");
    const words = h("span", {}, "This came from a link, and is kept apart from your own work.");
    show(tab, opened.views.named(tab), words, ...linkControls(opened, tab), back);
  } else {
    deskRoute = "";
    show(first in TABS ? first : "prompt", (own ??= new Views(ownDesk)).named(first));
  }
  shown?.open(rest.map((part) => new URLSearchParams(`=${part}`).get("") ?? ""));
}

fill(document.body, bar.element, main, toastArea);
addEventListener("hashchange", () => void navigate());
addEventListener("copy", copyFormulasAsText);
addEventListener("keydown", (event) => {
  const isCtrlC = event.ctrlKey && event.key === "c" && getSelection()?.type !== "Range";
  const isEscape = event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog");
  if (isEscape || isCtrlC) shown?.stop();
});
void navigate();
void keepOffline(bar.element);
