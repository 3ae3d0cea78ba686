// Elements are built from nodes and strings, never from markup, so that text stays text.

export type Child = Node | string | false | null | undefined;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** An element with some attributes, or with just a class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/** Words that put code between backticks. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? h("code", {}, piece) : piece));
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

export function button(
  label: Child,
  onClick: (event: MouseEvent) => unknown,
  attributes: Record<string, string> | string = {},
): HTMLButtonElement {
  const element = h("button", attributes, label);
  element.type = "button";
  element.addEventListener("click", (event) => void onClick(event));
  return element;
}

export function checkbox(label: string, isChecked: boolean, onChange: (isChecked: boolean) => void): HTMLElement {
  const box = h("input", { type: "checkbox" });
  box.checked = isChecked;
  box.addEventListener("change", () => {
    onChange(box.checked);
  });
  return h("label", {}, box, label);
}

export function select<T extends string>(label: string, all: T[], value: T, onChange: (value: T) => void): HTMLElement {
  const menu = h("select", {}, ...all.map((option) => h("option", {}, option)));
  menu.value = value;
  menu.addEventListener("change", () => {
    onChange(menu.value as T);
  });
  return h("label", {}, label, menu);
}

/** Fills `parent` with a page of items, and gives a button for the next page, which is hidden if there is none. */
export function paged<T>(parent: Element, items: T[], size: number, draw: (item: T) => Node): HTMLElement {
  let shown = 0;
  const showMore = (): void => {
    parent.append(...items.slice(shown, (shown += size)).map(draw));
    more.hidden = shown >= items.length;
    fill(more, !more.hidden && `Show more (${(items.length - shown).toLocaleString("en")} left)`);
  };
  const more = button("", showMore, "more");
  showMore();
  return more;
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** A button that asks for files. */
export function chooser(
  label: string,
  onFiles: (files: File[]) => unknown,
  attributes: Record<string, string>,
): HTMLElement {
  const input = h("input", { type: "file", hidden: "", ...attributes });
  input.addEventListener("change", () => {
    void onFiles([...(input.files ?? [])]);
    input.value = "";
  });
  return h(
    "span",
    "chooser",
    button(label, () => input.click()),
    input,
  );
}

/** Shows a dialog above the page, until it is closed. */
export function dialog(title: string, ...contents: Child[]): HTMLDialogElement {
  const close = button("×", () => element.close(), { class: "close", "aria-label": "Close" });
  const element = h("dialog", { "aria-label": title }, h("h2", {}, title, close), ...contents);
  element.addEventListener("close", () => element.remove());
  element.addEventListener("mousedown", ({ clientX, clientY, target }) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    if (target === element && (clientX < left || clientX > right || clientY < top || clientY > bottom)) element.close();
  });
  document.body.append(element);
  element.showModal();
  return element;
}
