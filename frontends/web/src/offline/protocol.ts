// What the page and its service worker agree on.

/** Copies of the site in different folders of one host each have their own. */
export const CACHE = `cgt ${new URL(".", location.href).pathname}`;

/** What the page asks of a service worker: of a new one, to take over; of its own, to delete what is outdated. */
export type Order = "take over" | "tidy";
