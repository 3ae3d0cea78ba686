// The inputs that the arrow keys recall.

import type { Desk } from "../store/desk.ts";
import { Texts } from "../store/records.ts";

const MAX_INPUTS = 500;
const MAX_CHARACTERS = 200_000;

export class History {
  /** While recalling: the inputs, and last what was being typed. Edits to them last until the next input. */
  private lines: string[] | undefined;
  private index = 0;

  constructor(private readonly desk: Desk) {}

  add(text: string): void {
    const inputs = this.desk.read("history", Texts) ?? [];
    if (inputs.at(-1) !== text) inputs.push(text);
    let size = inputs.join("").length;
    while (inputs.length > MAX_INPUTS || size > MAX_CHARACTERS) size -= inputs.shift()?.length ?? 0;
    this.desk.write("history", inputs);
    this.lines = undefined;
  }

  /** The input before or after the one now shown as `current`. */
  step(direction: -1 | 1, current: string): string | undefined {
    if (!this.lines) {
      this.lines = [...(this.desk.read("history", Texts) ?? []), current];
      this.index = this.lines.length - 1;
    }
    this.lines[this.index] = current;
    const next = this.lines[this.index + direction];
    if (next !== undefined) this.index += direction;
    return next;
  }
}
