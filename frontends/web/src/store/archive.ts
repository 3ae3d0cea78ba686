// All one's work as one file, and the upkeep of the store as a whole.

import * as v from "valibot";
import { newId, type Desk, type Entries } from "./desk.ts";
import { Archive, Binned, KeptEntry, OpenedLink, Text, Texts } from "./records.ts";
import { store, type Changes } from "./store.ts";

const VERSION = 2;

export class ArchiveError extends Error {}

function recordsIn(folder: string): [string, unknown][] {
  return store.names(folder).map((name) => [folder + name, store.read(folder + name, v.unknown())]);
}

export function exportWork(): string {
  const records = Object.fromEntries(recordsIn(""));
  return JSON.stringify({ format: "cgt work", version: VERSION, records } satisfies v.InferOutput<typeof Archive>);
}

function parse(text: string): Record<string, unknown> {
  let archive;
  try {
    archive = v.parse(Archive, JSON.parse(text));
  } catch {
    throw new ArchiveError(
      "This is no export of cgt, or it is damaged. To open a script or data, use Open under Scripts.",
    );
  }
  if (archive.version > VERSION)
    throw new ArchiveError("This was exported by a newer version of cgt. Import it there.");
  return archive.records;
}

/** Adds exported work to the user's own, and replaces nothing. Gives the files that had to take other names. */
export function importWork(own: Desk, text: string): [string, string][] {
  const [entries, files, changes] = [[] as Entries, [] as [string, string][], {} as Changes];
  const records = parse(text);
  const present = new Set(store.names(""));
  for (const [key, value] of Object.entries(records).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [folder = "", name = ""] = /^([^/]*)\/?(.*)$/s.exec(key)?.slice(1) ?? [];
    // The work of a link comes whole or not at all.
    const isNew = !present.has(folder === "link" ? `opened/${name.split("/")[0] ?? ""}` : key);
    if (folder === "entry" && v.is(KeptEntry, value)) entries.push([name, value]);
    else if (folder === "file" && v.is(Text, value)) files.push([name, value]);
    else if (key === "history" && v.is(Texts, value))
      changes[key] = [...new Set([...value, ...(store.read(key, Texts) ?? [])])];
    else if (isNew && folder !== "saved" && (folder !== "opened" || v.is(OpenedLink, value))) changes[key] = value;
  }
  return own.take(entries, files, changes);
}

export function binned(): [id: string, item: Binned][] {
  return store.names("bin/").flatMap((id) => {
    const item = store.read(`bin/${id}`, Binned);
    return item ? [[id, item]] : [];
  });
}

/** Keeps a file's text that two tabs' writing at once would have lost. Gives its name, if the key is a file's. */
export function rescue(key: string, text: string): string | undefined {
  const name = /^(?:link\/[^/]*\/)?file\/(.*)/s.exec(key)?.[1];
  if (name !== undefined) void store.write({ [`bin/${newId()}`]: { time: Date.now(), name, text } satisfies Binned });
  return name;
}

/** Deletes things in the bin for good, and with them every version of a file that no input has read. */
export function discard(ids: string[]): void {
  const changes: Changes = Object.fromEntries(ids.map((id) => [`bin/${id}`, undefined]));
  const holders = recordsIn("").filter(([key]) => /^bin\/|(^|\/)entry\//.test(key) && !(key in changes));
  const held = JSON.stringify(holders);
  for (const id of store.names("version/")) if (!held.includes(id)) changes[`version/${id}`] = undefined;
  if (Object.keys(changes).length > 0) void store.write(changes);
}
