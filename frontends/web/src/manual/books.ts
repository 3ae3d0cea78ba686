import books from "virtual:manual";
import type { View } from "../views/view.ts";
import { BookView } from "./view.ts";

const views = { course: new BookView("course", books), manual: new BookView("manual", books) };

/** The course or the manual. */
export function bookNamed(name: string): View {
  return name === "course" ? views.course : views.manual;
}
