// The engine's SVG, in which it has already escaped all text.

/** The engine draws in fixed inks on white. These are the page's colours for them, in light and in dark. */
const INKS: Record<string, string | undefined> = {
  "#000000": "var(--ink)",
  "#FFFFFF": "var(--raised)",
  "#777777": "var(--soft)",
  "#CCCCCC": "var(--pale)",
  "#1F5FBF": "var(--blue)",
  "#C8281E": "var(--red)",
  "#1E8C45": "var(--green)",
  "#D97A00": "var(--amber)",
  "#7B3FA0": "var(--purple)",
};
/** On dark paper a tint is this much weaker, so that light text on it can be read. */
const DIMMED = 0.55;

/** Any other colour is some ink thinned with white. In the dark, the same ink is thinned with the dark paper. */
function tint(hex: string): string {
  const channels = [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
  const strength = 1 - Math.min(...channels) / 255;
  const ink = channels.map((channel) => Math.round(255 - (255 - channel) / strength));
  const share = Math.round(100 * strength * DIMMED);
  return `light-dark(${hex}, color-mix(in srgb, rgb(${ink.join(" ")}) ${String(share)}%, var(--raised)))`;
}

/** Sets a picture with `scale` of the page's pixels to a point. It shrinks to fit, while it stays legible. */
export function picture(svg: string, description: string, scale = 1.6): SVGElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const element = document.importNode(parsed, true) as Element as SVGElement;
  const points = parseFloat(element.getAttribute("width") ?? "0");
  element.removeAttribute("width");
  element.removeAttribute("height");
  element.style.width = `${String((points * scale) / 16)}rem`;
  element.style.minWidth = `calc(${String((points * scale) / 16)}rem * var(--least-size, 0.5))`;
  element.classList.add("picture");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", description);
  // The first shape is the paper.
  element.querySelector("rect")?.remove();
  for (const shape of element.querySelectorAll<SVGElement>("[fill], [stroke]")) {
    for (const part of ["fill", "stroke"]) {
      const ink = shape.getAttribute(part);
      if (ink?.startsWith("#")) shape.style.setProperty(part, INKS[ink] ?? tint(ink));
    }
  }
  return element;
}
