import pages from "virtual:manual";
import type { View } from "../views/view.ts";
import { ManualView } from "./view.ts";

const books = new Map<string, View>();

/** The course or the manual. */
export function bookNamed(name: string): View {
  const book = books.get(name) ?? new ManualView(pages);
  books.set(name, book);
  return book;
}
