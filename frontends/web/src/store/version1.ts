// Version 1 kept each record as JSON in `localStorage`. It is copied once, when the database is made, and is left as it
// is, since an older copy of the site on the same host may still use it.

const PREFIX = "cgt/1/";

export function recordsOfVersion1(): [key: string, value: unknown][] {
  const read = (key: string): [string, unknown][] => {
    try {
      return [[key.slice(PREFIX.length), JSON.parse(localStorage.getItem(key) ?? "")]];
    } catch {
      return [];
    }
  };
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? read(key) : []));
  } catch {
    return [];
  }
}
