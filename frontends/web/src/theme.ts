// Light or dark. The system's choice holds until the user makes their own.

import { button } from "./dom.ts";
import { Text } from "./store/records.ts";
import { store } from "./store/store.ts";

export function themeButton(): HTMLElement {
  const system = (): string => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  const apply = (): void => {
    document.documentElement.dataset.theme = store.read("theme", Text) ?? "";
  };
  const toggle = (): void => {
    const theme = (store.read("theme", Text) ?? system()) === "dark" ? "light" : "dark";
    void store.write({ theme: theme === system() ? undefined : theme });
  };
  apply();
  store.watch((keys) => {
    if (keys.includes("theme")) apply();
  });
  const label = "Switch between light and dark";
  return button("", toggle, { class: "theme", "aria-label": label, title: label });
}
