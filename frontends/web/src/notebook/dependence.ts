// Which inputs rest on which, by the variables that the engine saw each mention and change.

import type { Entries } from "../store/desk.ts";
import type { KeptEntry } from "../store/records.ts";

/** A function reads its variables when it is called, so it also rests on inputs that come after its own. */
function mayDefineFunctions({ text }: KeptEntry): boolean {
  return /\b(def|game|import)\b|->|→|↦/.test(text);
}

/**
 * The ids of the later inputs that no longer hold, if the one at `place` does not give the variables `names` their
 * values. With no names, or no footprint, nothing is known, and that counts as resting on it.
 */
export function dependents(entries: Entries, place: number, names: string[] | undefined): string[] {
  const [lost, found] = [new Set(names), [] as string[]];
  let isAllLost = names === undefined;
  const holding = entries.slice(0, place).flatMap(([, entry]) => (entry.state === "skipped" ? [] : [entry]));
  const restsOnLost = ({ footprint }: KeptEntry): boolean => footprint?.used.some((name) => lost.has(name)) ?? true;
  for (const [id, entry] of entries.slice(place + 1).filter(([, entry]) => entry.state !== "skipped")) {
    for (let size = -1; size !== lost.size;) {
      size = lost.size;
      const functions = holding.filter((earlier) => mayDefineFunctions(earlier) && restsOnLost(earlier));
      for (const name of functions.flatMap((earlier) => earlier.footprint?.set ?? []))
        if (name !== "ans") lost.add(name);
    }
    if (isAllLost || (lost.size > 0 && restsOnLost(entry))) {
      found.push(id);
      isAllLost ||= entry.footprint === undefined;
      for (const name of entry.footprint?.set ?? []) lost.add(name);
    } else {
      holding.push(entry);
      if (entry.footprint?.set.includes("ans")) lost.delete("ans");
    }
  }
  return found;
}

/** The inputs that some variables rest on, in their order. */
export function needed(entries: KeptEntry[], names: string[]): KeptEntry[] {
  const [wanted, chosen] = [new Set(names), new Set<KeptEntry>()];
  for (let size = -1; size !== chosen.size;) {
    size = chosen.size;
    // Every answer sets `ans`, and only the latest before a use of it counts.
    let wantsAns = names.includes("ans");
    for (const entry of entries.toReversed()) {
      const { used = [], set = [] } = entry.footprint ?? {};
      if (!chosen.has(entry) && !set.some((name) => (name === "ans" ? wantsAns : wanted.has(name)))) continue;
      chosen.add(entry);
      wantsAns = used.includes("ans") || (wantsAns && !set.includes("ans"));
      for (const name of used) wanted.add(name);
    }
  }
  return entries.filter((entry) => chosen.has(entry));
}
