// A module of its own, so that the page need not wait for KaTeX.

import "katex/dist/katex.min.css";

export { render } from "katex";
