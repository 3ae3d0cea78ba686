// A short message in front of the page.

import { button, fill, h, type Child } from "./dom.ts";
import { reportOf } from "./engine/failure.ts";

const BRIEF_MS = 2500;
const UNDO_MS = 8000;

export const toastArea = h("div", { class: "toasts", role: "status" });

/** A message that comes with controls stays until it is closed or replaced. */
export function toast(message: string, ...controls: Child[]): () => void {
  const close = (): void => {
    box.remove();
  };
  const box = h("div", "toast", h("span", {}, message), ...controls);
  if (controls.length > 0) box.append(button("Close", close));
  else setTimeout(close, BRIEF_MS);
  fill(toastArea, box);
  return close;
}

export function alarm(message: string): void {
  toast(message, null);
}

export function offerUndo(message: string, undo: () => void): void {
  const takeBack = (): void => {
    close();
    undo();
  };
  const close = toast(message, button("Undo", takeBack));
  // The bin still has it after that.
  setTimeout(close, UNDO_MS);
}

/** Safari lets a page copy only during a click, so text that has yet to come is handed over as a promise. */
function toClipboard(text: string | Promise<string>): Promise<void> {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  blob.catch(() => undefined);
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Says whether it could. A page that is served over plain HTTP has no clipboard. */
export async function copied(text: string | Promise<string>): Promise<boolean> {
  try {
    await toClipboard(text);
    return true;
  } catch {
    return false;
  }
}

export async function copy(text: string | Promise<string>, what: string): Promise<void> {
  const isCopied = await copied(text);
  try {
    const field = h("textarea", { readonly: "", rows: "2", "aria-label": what }, await text);
    if (isCopied) return void toast(`${what} copied.`);
    toast("Copy this:", field);
    field.select();
  } catch (error) {
    alarm(`Nothing was copied: ${reportOf(error).message}.`);
  }
}
