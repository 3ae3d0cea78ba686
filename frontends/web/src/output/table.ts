import { h, paged } from "../dom.ts";
import type { Cell, Table } from "../engine/protocol.ts";
import { picture } from "./picture.ts";

const CELLS_AT_ONCE = 2000;

export function table({ header, rows }: Table): HTMLElement[] {
  const first = rows[0] ?? [];
  const isNumeric = first.map((_, column) => rows.every((row) => row[column]?.isNumber));
  const line = (tag: "td" | "th", cells: Cell[]): HTMLElement => {
    // A blank corner is the heading of nothing.
    const cell = ({ text, svg }: Cell, column: number): HTMLElement =>
      h(text || svg ? tag : "td", isNumeric[column] ? "number" : {}, svg === null ? text : picture(svg, text, 1));
    return h("tr", {}, ...cells.map(cell));
  };
  const body = h("tbody");
  const more = paged(body, rows, Math.ceil(CELLS_AT_ONCE / (first.length + 1)), (row) => line("td", row));
  return [h("table", {}, header && h("thead", {}, line("th", header)), body), more];
}
