// Which tab runs a new input. The others wait for it, and then repeat the input as far as it went there.

/** Waits until no other tab holds the name, and gives the way to let it go. A tab that closes lets go of all. */
export function claim(name: string, signal: AbortSignal): Promise<() => void> {
  // A page that is served over plain HTTP has no locks.
  if (!("locks" in navigator)) return Promise.resolve(() => undefined);
  return new Promise((resolve) => {
    const hold = (): Promise<void> =>
      new Promise((release) => {
        signal.addEventListener("abort", () => release());
        resolve(release);
      });
    navigator.locks.request(`cgt ${name}`, { signal }, hold).catch(() => resolve(() => undefined));
  });
}
