// The work of each link that has been opened. It is kept beside the user's own, and apart from it.

import { Desk, keptVersions, newId } from "./desk.ts";
import { OpenedLink, type Bundle, type KeptEntry } from "./records.ts";
import { store, type Changes } from "./store.ts";

/** A link in which nothing has been done is forgotten after this long, since it can be opened again. */
const IDLE_MS = 30 * 24 * 60 * 60 * 1000;

export function openedLinks(): [id: string, link: OpenedLink][] {
  return store.names("opened/").flatMap((id) => {
    const link = store.read(`opened/${id}`, OpenedLink);
    return link ? [[id, link]] : [];
  });
}

function erase(id: string, changes: Changes): void {
  for (const name of store.names(`link/${id}/`)) changes[`link/${id}/${name}`] = undefined;
  changes[`opened/${id}`] = undefined;
}

function unpack(id: string, desk: Desk, bundle: Bundle, changes: Changes): void {
  for (const [index, { reads, ...input }] of bundle.entries.entries()) {
    const texts = Object.entries(reads ?? {}).map(([name, place]) => [name, bundle.files[place]?.text ?? ""] as const);
    const entry: KeptEntry = { ...input, state: "waiting", reads: keptVersions(Object.fromEntries(texts), changes) };
    changes[desk.key(`entry/${newId(`${id.slice(-8)}${String(index)}`)}`)] = entry;
  }
  for (const { name, text } of bundle.files) changes[desk.key(`file/${name}`)] = text;
  changes[desk.key("exploration")] = bundle.exploration;
  changes[desk.key("script")] = bundle.script;
  changes[desk.key("script-play")] = bundle.scriptPlay;
  changes[`opened/${id}`] = { route: desk.route, time: Date.now(), isEdited: false } satisfies OpenedLink;
}

/** The desk of a link, with whatever was done there before. */
export function deskOfLink(route: string, bundle: Bundle): Desk {
  const [known, link] = openedLinks().find(([, link]) => link.route === route) ?? [];
  const [id, changes] = [known ?? newId(), {} as Changes];
  const desk = new Desk(id, route);
  if (link) changes[`opened/${id}`] = { ...link, time: Date.now() };
  else unpack(id, desk, bundle, changes);
  void store.write(changes);
  return desk;
}

export function isEdited({ linkId }: Desk): boolean {
  return store.read(`opened/${linkId ?? ""}`, OpenedLink)?.isEdited ?? false;
}

/** Puts a link back as it came. What was done in it goes to the bin. */
export function resetLink(desk: Desk, bundle: Bundle): void {
  const [id, changes] = [desk.linkId ?? "", {}];
  const isOriginal = (name: string): boolean =>
    bundle.files.findLast((file) => file.name === name)?.text === desk.file(name);
  erase(id, changes);
  if (isEdited(desk)) desk.binEntries(changes);
  for (const name of desk.fileNames()) if (!isOriginal(name)) desk.binFile(name, changes);
  unpack(id, desk, bundle, changes);
  void store.write(changes);
}

export function forgetLink(id: string): void {
  const changes: Changes = {};
  erase(id, changes);
  void store.write(changes);
}

export function forgetIdleLinks(): void {
  for (const [id, link] of openedLinks()) if (!link.isEdited && Date.now() - link.time > IDLE_MS) forgetLink(id);
}
