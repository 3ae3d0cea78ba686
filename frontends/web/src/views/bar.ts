// The one bar of controls: the tabs, the tools of the view that is shown, and how things stand.

import { button, fill, h } from "../dom.ts";
import { watchArrival, type Arrival } from "../engine/module.ts";
import { store } from "../store/store.ts";
import { themeButton } from "../theme.ts";

export const TABS = { prompt: "Prompt", explore: "Explore", scripts: "Scripts", course: "Course", manual: "Manual" };
/** These are the same whoever's work is open. */
export const BOOKS = ["course", "manual"];

function arrivalView(): HTMLElement {
  const [bar, words] = [h("progress", { "aria-label": "Loading the engine" }), h("span")];
  const element = h("div", { class: "arrival", role: "status" }, bar, words);
  const say = (news: Arrival): string => {
    if (news.state === "loading") return "Loading the engine. You can type meanwhile.";
    if (news.state === "broken") return "This browser cannot run the engine. It needs one of 2024 or later.";
    return "The engine could not be fetched, and is being tried again. Your inputs are kept, and wait for it.";
  };
  watchArrival((news) => {
    element.hidden = news.state === "ready";
    bar.hidden = news.state !== "loading";
    if (news.state === "loading" && news.share !== undefined) bar.value = news.share;
    if (words.textContent !== say(news)) words.textContent = say(news);
  });
  return element;
}

export class Bar {
  readonly element: HTMLElement;
  private readonly tabs = h("nav", { class: "tabs", "aria-label": "Views" });
  private readonly own = h("div", "own");

  constructor(showWork: () => void) {
    const unsaved = button("Not saved: see why", showWork, {
      class: "unsaved",
      hidden: "",
    });
    store.watchFailures(() => (unsaved.hidden = !store.hasFailed()));
    const tools = h("div", { class: "tools", id: "tools" }, this.own, button("Your work", showWork), themeButton());
    const setOpen = (isOpen: boolean): void => {
      more.ariaExpanded = String(isOpen);
    };
    const attributes = { class: "menu", "aria-label": "Tools", "aria-controls": "tools", "aria-expanded": "false" };
    const more = button("⋯", () => setOpen(more.ariaExpanded !== "true"), attributes);
    addEventListener("click", ({ target }) => target !== more && setOpen(false));
    addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
    const name = h("a", { class: "name", href: "#prompt" }, "cgt");
    this.element = h("header", {}, name, this.tabs, h("div", { role: "alert" }, unsaved), more, tools, arrivalView());
  }

  /** `route` is that of the link that is open, if any. */
  show(current: string, route: string, tools: HTMLElement[]): void {
    const link = ([name, title]: [string, string]): HTMLElement => {
      const href = `#${BOOKS.includes(name) ? "" : route}${name}`;
      return h("a", { href, ...(name === current && { "aria-current": "page" }) }, title);
    };
    const hadFocus = this.tabs.contains(document.activeElement);
    fill(this.tabs, ...Object.entries(TABS).map(link));
    if (hadFocus) this.tabs.querySelector<HTMLElement>("[aria-current]")?.focus();
    fill(this.own, ...tools);
  }
}
