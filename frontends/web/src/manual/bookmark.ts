// Keeps the reader's place: in each book, and in each entry of the browser's history.

import * as v from "valibot";

/** A block of a page, and how far its top is below that of the window. Unlike a scroll position, it outlasts figures that come late. */
const Place = v.object({ address: v.string(), block: v.number(), top: v.number() });
export type Place = v.InferOutput<typeof Place>;

const Visit = v.object({ visit: v.string() });
/** A block that ends above this line is hidden by the bars. */
const READING_LINE = 100;

// A browser may refuse its storage. The book can be read without it.
function recall(key: string): Place | undefined {
  try {
    return v.parse(Place, JSON.parse(sessionStorage.getItem(`cgt/place/${key}`) ?? ""));
  } catch {
    return undefined;
  }
}

function keep(key: string, place: Place): void {
  try {
    sessionStorage.setItem(`cgt/place/${key}`, JSON.stringify(place));
  } catch {
    return;
  }
}

/** A name for the current entry of the history. */
function visit(): string {
  const state: unknown = history.state;
  if (v.is(Visit, state)) return state.visit;
  const name = Math.random().toString(36).slice(2);
  history.replaceState({ visit: name }, "");
  return name;
}

export function lastPlaceIn(book: string): Place | undefined {
  return recall(book);
}

/** There is one after Back, Forward or a reload. */
export function placeOfThisVisit(): Place | undefined {
  const place = recall(visit());
  return place?.address === location.hash ? place : undefined;
}

/** Goes to a place, an element or the top, and then follows the reader until the signal is aborted. */
export function follow(
  book: string,
  article: HTMLElement,
  start: Place | Element | undefined,
  signal: AbortSignal,
): void {
  const [address, keys] = [location.hash, [book, visit()]];
  const note = (): void => {
    const blocks = [...article.children];
    const block = blocks.findIndex((one) => one.getBoundingClientRect().bottom > READING_LINE);
    const place = { address, block, top: blocks.at(block)?.getBoundingClientRect().top ?? 0 };
    for (const key of keys) keep(key, place);
  };
  let held = { scrollY, height: 0 };
  const hold = (): void => {
    if (start instanceof Element) {
      start.scrollIntoView();
      note();
    } else if (start) {
      const box = [...article.children].at(start.block)?.getBoundingClientRect();
      // The block may be shorter than it was, if its outputs have yet to come.
      if (box) scrollBy(0, box.top - Math.max(start.top, -box.height));
      for (const key of keys) keep(key, { ...start, address });
    } else {
      scrollTo(0, 0);
      note();
    }
    held = { scrollY, height: article.offsetHeight };
  };
  // The page grows as its figures come. The start stays where it is until the reader moves.
  const growth = new ResizeObserver(hold);
  let isHeld = true;
  const release = (): void => {
    isHeld = false;
    growth.disconnect();
    document.documentElement.style.overflowAnchor = "";
  };
  const onScroll = (): void => {
    if (location.hash !== address) return;
    if (isHeld && (scrollY === held.scrollY || article.offsetHeight !== held.height)) return;
    release();
    note();
  };
  history.scrollRestoration = "manual";
  document.documentElement.style.overflowAnchor = "none";
  hold();
  growth.observe(article);
  addEventListener("scroll", onScroll, { signal, passive: true });
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { signal, passive: true });
  signal.addEventListener("abort", release);
}
