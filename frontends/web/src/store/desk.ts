// One body of work: the user's own, or what a link brought. Each change to it is one write.

import type * as v from "valibot";
import { Session, type Drive } from "../engine/session.ts";
import { Binned, KeptEntry, OpenedLink, Text, type Bundle } from "./records.ts";
import { askToPersist, store, type Changes } from "./store.ts";

export type Entries = [id: string, entry: KeptEntry][];

/** So many characters are kept of the results of an input that is quick to run again. */
export const QUICK_RESULTS = 1000;

let lastTime = 0;

/** Ids sort by time. What follows the dash differs between tabs, and stays with an entry when that is copied. */
export function newId(identity = Math.random().toString(36).slice(2, 10)): string {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return `${String(lastTime).padStart(15, "0")}-${identity}`;
}

function identityOf(id: string): string {
  return id.slice(id.indexOf("-") + 1);
}

/** Adds the versions of files that an input has read to `changes`, and gives their ids. Equal texts share one. */
export function keptVersions(reads: Record<string, string>, changes: Changes): Record<string, string> {
  const keep = ([name, text]: [string, string]): [string, string] => {
    const known = store.names("version/").find((id) => store.read(`version/${id}`, Text) === text);
    const added = Object.keys(changes).find((key) => key.startsWith("version/") && changes[key] === text);
    const id = known ?? added?.slice("version/".length) ?? newId();
    changes[`version/${id}`] = text;
    return [name, id];
  };
  return Object.fromEntries(Object.entries(reads).map(keep));
}

/** The files that an input read, as they were then. */
export function readsOf({ reads }: KeptEntry): Record<string, string> | undefined {
  const version = ([name, id]: [string, string]): [string, string][] => {
    const text = store.read(`version/${id}`, Text);
    return text === undefined ? [] : [[name, text]];
  };
  return reads && Object.fromEntries(Object.entries(reads).flatMap(version));
}

/** Tells whether two runs gave the same, from as much of their results as is always kept. */
export function digestOf(results: string): number {
  return Array.from(results.slice(0, QUICK_RESULTS)).reduce(
    (sum, letter) => (sum * 65_599 + letter.charCodeAt(0)) % (2 ** 31 - 1),
    0,
  );
}

/** The inputs as a link holds them, with the files that they read and no others. */
export function bundleOf(entries: KeptEntry[]): Bundle {
  const files: Bundle["files"] = [];
  const place = ([name, text]: [string, string]): [string, number] => {
    const latest = files.findLastIndex((file) => file.name === name);
    return [name, files[latest]?.text === text ? latest : files.push({ name, text }) - 1];
  };
  const carried = (entry: KeptEntry): Bundle["entries"][number] => {
    const reads = Object.fromEntries(Object.entries(readsOf(entry) ?? {}).map(place));
    const { text, stopped, matches, results } = entry;
    return { text, stopped, matches, reads, digest: stopped || results === undefined ? undefined : digestOf(results) };
  };
  return { entries: entries.map(carried), files };
}

export class Desk implements Drive {
  /** The variables of the prompt. */
  readonly session = new Session(this);
  private readonly folder: string;

  /** The `route` of a link comes before the name of a view in the page's fragment. */
  constructor(
    readonly linkId?: string,
    readonly route = "",
  ) {
    this.folder = linkId === undefined ? "" : `link/${linkId}/`;
  }

  key(name: string): string {
    return this.folder + name;
  }

  read<T>(name: string, schema: v.GenericSchema<unknown, T>): T | undefined {
    return store.read(this.key(name), schema);
  }

  /** For what is of no great worth, such as which file is open. */
  write(name: string, value: unknown): void {
    void store.write({ [this.key(name)]: value });
  }

  /** Tells of the names in a folder that have changed. */
  watch(folder: string, signal: AbortSignal, onChange: (names: string[], isOwn: boolean) => void): void {
    const start = this.key(folder);
    store.watch((keys, isOwn) => {
      const names = keys.flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
      if (names.length > 0) onChange(names, isOwn);
    }, signal);
  }

  entries(): Entries {
    return store.names(this.key("entry/")).flatMap((id): Entries => {
      const entry = this.entry(id);
      return entry ? [[id, entry]] : [];
    });
  }

  entry(id: string): KeptEntry | undefined {
    return this.read(`entry/${id}`, KeptEntry);
  }

  addEntry(id: string, entry: KeptEntry): void {
    this.commit({ [this.key(`entry/${id}`)]: entry });
  }

  /** An entry that has been cleared stays so. */
  updateEntries(updates: [id: string, fields: Partial<KeptEntry>][], changes: Changes = {}): Promise<void> {
    for (const [id, fields] of updates) {
      const entry = this.entry(id);
      if (entry) changes[this.key(`entry/${id}`)] = { ...entry, ...fields };
    }
    return store.write(changes);
  }

  /** Gives the id of what is now in the bin. */
  clearEntries(): string {
    const changes: Changes = {};
    const id = this.binEntries(changes);
    this.commit(changes);
    return id;
  }

  fileNames(): string[] {
    return store.names(this.key("file/"));
  }

  file(name: string): string | undefined {
    return this.read(`file/${name}`, Text);
  }

  /** An accent may be one character with its letter or two, and a name is found either way. */
  files(): Record<string, string> {
    return Object.fromEntries(this.fileNames().map((name) => [name.normalize(), this.file(name) ?? ""]));
  }

  /** The name under which a file is kept, however its accents are written. */
  storedName(name: string): string | undefined {
    return this.fileNames().find((stored) => stored.normalize() === name.normalize());
  }

  keepFile(name: string, text: string): void {
    this.commit({ [this.key(`file/${name}`)]: text, [this.key(`saved/${name}`)]: undefined });
  }

  /** Keeps a file in place of any of that name. Gives the id of the old one in the bin, if it differed. */
  replaceFile(given: string, text: string): string | undefined {
    const [name, changes] = [this.storedName(given) ?? given.normalize(), {}];
    const binned = (this.file(name) ?? text) === text ? undefined : this.binFile(name, changes);
    this.commit({ ...changes, [this.key(`file/${name}`)]: text, [this.key(`saved/${name}`)]: undefined });
    return binned;
  }

  isSavedByProgram(name: string): boolean {
    return this.read(`saved/${name}`, Text) !== undefined;
  }

  /** For what a program saves. A file that only holds the output of an earlier run is not worth a place in the bin. */
  save(given: string, text: string): void {
    const [name, changes] = [this.storedName(given) ?? given, {}];
    if (this.file(name) === text) return;
    if (!this.isSavedByProgram(name)) this.binFile(name, changes);
    this.commit({ ...changes, [this.key(`file/${name}`)]: text, [this.key(`saved/${name}`)]: "by a program" });
  }

  /** Keeps a file under the first name like `name` that holds nothing else, and gives that name. */
  addFile(name: string, text: string): string {
    const changes: Changes = {};
    const free = this.placeFile(name, text, changes);
    this.commit(changes);
    return free;
  }

  renameFile(name: string, to: string): void {
    this.commit({
      [this.key(`file/${to}`)]: this.file(name),
      [this.key(`file/${name}`)]: undefined,
      [this.key(`saved/${name}`)]: undefined,
    });
  }

  /** Gives its id in the bin. */
  deleteFile(name: string): string {
    const changes: Changes = {};
    const id = this.binFile(name, changes);
    this.commit(changes);
    return id;
  }

  /** Takes something out of the bin. For a file it gives its name, which is another if the old one is taken. */
  restore(id: string): string | undefined {
    const [binned, changes] = [store.read(`bin/${id}`, Binned), { [`bin/${id}`]: undefined }];
    if (!binned) return undefined;
    const name = "name" in binned ? this.placeFile(binned.name, binned.text, changes) : undefined;
    if ("entries" in binned) this.placeEntries(binned.entries, changes, true);
    this.commit(changes);
    return name;
  }

  /** Adds inputs and files from elsewhere, and replaces nothing. Gives the files that had to take other names. */
  take(entries: Entries, files: [name: string, text: string][], changes: Changes = {}): [string, string][] {
    this.placeEntries(entries, changes, false);
    const names = files.map(([name, text]): [string, string] => [name, this.placeFile(name, text, changes)]);
    this.commit(changes);
    return names.filter(([name, free]) => name !== free);
  }

  /** Adds to `changes` that the inputs go to the bin. */
  binEntries(changes: Changes): string {
    const [id, entries] = [newId(), this.entries()];
    for (const [entryId] of entries) changes[this.key(`entry/${entryId}`)] = undefined;
    if (entries.length > 0) changes[`bin/${id}`] = { time: Date.now(), entries } satisfies Binned;
    return id;
  }

  /** Adds to `changes` that a file goes to the bin. */
  binFile(name: string, changes: Changes): string {
    const [id, text] = [newId(), this.file(name)];
    changes[this.key(`file/${name}`)] = changes[this.key(`saved/${name}`)] = undefined;
    if (text !== undefined) changes[`bin/${id}`] = { time: Date.now(), name, text } satisfies Binned;
    return id;
  }

  private placeFile(name: string, text: string, changes: Changes): string {
    for (let number = 1; ; number++) {
      const free = number === 1 ? name : name.replace(/(\.[^.]*)?$/, `-${String(number)}$1`);
      const key = this.key(`file/${this.storedName(free) ?? free}`);
      if ((changes[key] ?? store.read(key, Text) ?? text) === text) {
        changes[key] = text;
        return free;
      }
    }
  }

  /** They go after the inputs that are there, so that none of those changes its answer. */
  private placeEntries(entries: Entries, changes: Changes, mayRepeat: boolean): void {
    const present = new Set(mayRepeat ? [] : this.entries().map(([id]) => identityOf(id)));
    const ids = new Map(entries.map(([id]) => [id, newId(identityOf(id))]));
    for (const [id, entry] of entries.filter(([id]) => !present.has(identityOf(id)))) {
      changes[this.key(`entry/${ids.get(id) ?? id}`)] = { ...entry, because: ids.get(entry.because ?? "") };
    }
  }

  /** Writes something that the user has made. */
  private commit(changes: Changes): void {
    const key = `opened/${this.linkId ?? ""}`;
    const link = store.read(key, OpenedLink);
    if (link?.isEdited === false) changes[key] = { ...link, isEdited: true };
    void store.write(changes);
    askToPersist();
  }
}
