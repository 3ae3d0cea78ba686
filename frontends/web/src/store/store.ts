// Records in IndexedDB, with a copy of them all in memory so that reading needs no wait.
//
// Each write is one transaction, so it happens whole or not at all. One that fails leaves the old records in the
// database, stays in memory, counts as unsaved, and is tried again.

import { openDB, type IDBPDatabase } from "idb";
import * as v from "valibot";
import { recordsOfVersion1 } from "./version1.ts";

const VERSION = 2;
const TABLE = "records";
const RETRY_MS = 2000;

/** To write `undefined` removes a key. */
export type Changes = Record<string, unknown>;

/** Keys that must be saved together. */
interface Write {
  keys: Set<string>;
  hasFailed: boolean;
}

/** Copies of the site in different folders of one host each have their own. */
function databaseName(): string {
  return `cgt ${new URL(".", location.href).pathname}`;
}

export class Store {
  /** Hears of a text that another tab wrote, and that this one has replaced without having seen it. */
  onOverwrite: ((key: string, text: string) => void) | undefined;
  private readonly records = new Map<string, unknown>();
  /** What the database held when this tab last read or wrote each key. */
  private readonly known = new Map<string, unknown>();
  private readonly unsaved = new Set<Write>();
  private readonly watchers = new Set<(keys: string[], isOwn: boolean) => void>();
  private readonly channel = new BroadcastChannel(databaseName());
  private database: IDBPDatabase | undefined;
  /** Without having read the database, a write could destroy what it holds. */
  private isLoaded = false;
  private retry: number | undefined;
  private readonly failures = new EventTarget();

  async load(): Promise<void> {
    await this.refresh().catch(() => undefined);
    if (!this.isLoaded) for (const [key, value] of recordsOfVersion1()) this.records.set(key, value);
    const refresh = (keys?: string[]): void => {
      if (this.isLoaded) this.refresh(keys).catch(() => undefined);
    };
    this.channel.onmessage = ({ data }: MessageEvent<string[]>): void => refresh(data);
    // A tab that was frozen has missed the messages.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) refresh();
    });
    addEventListener("beforeunload", (event) => {
      if (this.hasFailed()) event.preventDefault();
    });
  }

  /** A record that does not fit the schema reads as missing, and stays as it is. */
  read<T>(key: string, schema: v.GenericSchema<unknown, T>): T | undefined {
    const result = v.safeParse(schema, this.records.get(key));
    return result.success ? result.output : undefined;
  }

  /** The rest of each key that starts with `folder`, in order. */
  names(folder: string): string[] {
    return [...this.records.keys()].flatMap((key) => (key.startsWith(folder) ? [key.slice(folder.length)] : [])).sort();
  }

  /** The promise settles once the first try has ended, well or not. */
  write(changes: Changes): Promise<void> {
    const write = { keys: new Set(Object.keys(changes)), hasFailed: false };
    for (const [key, value] of Object.entries(changes)) this.remember(key, value);
    // An earlier write to any of these keys can now only be saved with this one.
    for (const earlier of this.unsaved) {
      if (![...earlier.keys].some((key) => write.keys.has(key))) continue;
      for (const key of earlier.keys) write.keys.add(key);
      write.hasFailed ||= earlier.hasFailed;
      this.unsaved.delete(earlier);
    }
    this.unsaved.add(write);
    const saving = this.save(write);
    for (const watcher of this.watchers) watcher(Object.keys(changes), true);
    return saving;
  }

  /** Whether the browser has refused this record, or any, and it is only in memory. */
  hasFailed(key?: string): boolean {
    return [...this.unsaved].some(({ keys, hasFailed }) => hasFailed && (key === undefined || keys.has(key)));
  }

  /** Tells of the keys that this tab or another has changed, until the signal is aborted. */
  watch(watcher: (keys: string[], isOwn: boolean) => void, signal?: AbortSignal): void {
    this.watchers.add(watcher);
    signal?.addEventListener("abort", () => this.watchers.delete(watcher));
  }

  /** Tells whenever `hasFailed` may give another answer. */
  watchFailures(watcher: () => void, signal?: AbortSignal): void {
    this.failures.addEventListener("change", watcher, { signal });
  }

  /** Takes in what other tabs have written to these keys, or to any. */
  async refresh(keys?: string[]): Promise<void> {
    const { store } = (await this.connect()).transaction(TABLE);
    // What this tab writes while the database is being read is newer than what is read.
    const before = new Map(this.records);
    const pending = new Set([...this.unsaved].flatMap((write) => [...write.keys]));
    const names = keys ?? [...new Set([...((await store.getAllKeys()) as string[]), ...before.keys()])];
    const values = await Promise.all(names.map((key) => store.get(key) as Promise<unknown>));
    const changed = names.filter((key, index) => {
      const [old, value] = [this.records.get(key), values[index]];
      const isSame = old === value || (typeof old === "object" && JSON.stringify(old) === JSON.stringify(value));
      if (pending.has(key) || old !== before.get(key)) return false;
      this.known.set(key, isSame ? old : value);
      if (!isSame) this.remember(key, value);
      return !isSame;
    });
    this.isLoaded = true;
    if (changed.length > 0) for (const watcher of this.watchers) watcher(changed, false);
  }

  private remember(key: string, value: unknown): void {
    if (value === undefined) this.records.delete(key);
    else this.records.set(key, structuredClone(value));
  }

  private async connect(): Promise<IDBPDatabase> {
    const drop = (): void => {
      this.database?.close();
      this.database = undefined;
    };
    return (this.database ??= await openDB(databaseName(), VERSION, {
      upgrade(database, _before, _after, { done }): void {
        const table = database.createObjectStore(TABLE);
        for (const [key, value] of recordsOfVersion1()) table.put(value, key).catch(() => undefined);
        done.catch(() => undefined);
      },
      blocking: drop,
      terminated: drop,
    }));
  }

  private async save(write: Write): Promise<void> {
    try {
      if (!this.isLoaded) throw new Error("the database could not be read");
      // With no wait before it, the transaction is under way even if the page is about to go.
      const transaction = (this.database ?? (await this.connect())).transaction(TABLE, "readwrite");
      const requests: Promise<unknown>[] = [transaction.done];
      const values = [...write.keys].map((key) => [key, this.records.get(key)] as const);
      try {
        for (const [key] of values) requests.push(transaction.store.get(key));
        for (const [key, value] of values) {
          requests.push(value === undefined ? transaction.store.delete(key) : transaction.store.put(value, key));
        }
        transaction.commit();
      } catch {
        void Promise.allSettled(requests);
        transaction.abort();
      }
      const [, ...replaced] = await Promise.all(requests);
      for (const [index, [key, value]] of values.entries()) this.compare(key, replaced[index], value);
      this.unsaved.delete(write);
      this.channel.postMessage([...write.keys]);
      if (write.hasFailed) this.failures.dispatchEvent(new Event("change"));
    } catch {
      this.retry ??= window.setTimeout(() => this.tryAgain(), RETRY_MS);
      if (write.hasFailed) return;
      write.hasFailed = true;
      this.failures.dispatchEvent(new Event("change"));
    }
  }

  private compare(key: string, replaced: unknown, value: unknown): void {
    const isUnseen = typeof replaced === "string" && replaced !== value && replaced !== this.known.get(key);
    this.known.set(key, value);
    if (isUnseen) this.onOverwrite?.(key, replaced);
  }

  private tryAgain(): void {
    this.retry = undefined;
    for (const write of this.unsaved) if (write.hasFailed) void this.save(write);
  }
}

export const store = new Store();

let hasAsked = false;

/** Asks the browser not to delete the work when it is short of room, or after a while without a visit. */
export function askToPersist(): void {
  if (!hasAsked && "storage" in navigator) navigator.storage.persist().catch(() => false);
  hasAsked = true;
}
