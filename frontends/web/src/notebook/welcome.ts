// The first screen.

import { button, h } from "../dom.ts";
import { Session } from "../engine/session.ts";
import { runInto } from "../output/run.ts";

const LIVE_GAME = "play(domineering(4, 4))";

const SUGGESTIONS: [what: string, input: string][] = [
  ["Add two games", "{1|0} + *"],
  ["Compare two games", "* ? 0"],
  ["Win at Nim", "winning_moves(nim(3, 4, 5))"],
  ["Evaluate a board", "domineering(3, 4)"],
  ["See the working", "explain({-1, *|1})"],
  ["Draw a thermograph", "thermograph({{5|3}, 4|{0|-4}})"],
  ["Play Hackenbush", 'play(hackenbush("BRB RB G"))'],
  ["Make up a game, and play it", 'game hop = ruleset(rule("xo", ".x"), rule("ox", ".o"))\nplay(hop("xoxo|oxox"))'],
];

/** One part goes above the prompt, and the other below. */
export class Welcome {
  readonly introduction = h(
    "section",
    "introduction",
    h("h1", {}, "A calculator for combinatorial games"),
    h(
      "p",
      {},
      "Type a game in Conway’s notation, and get its value. It all runs in your browser. New to it? Take the ",
      h("a", { href: "#manual/tutorial" }, "tutorial"),
      " or the ",
      h("a", { href: "#course" }, "course"),
      ".",
    ),
  );
  readonly samples: HTMLElement;
  /** The game on this screen has a worker of its own, and leaves nothing in the user's work. */
  private readonly session = new Session();

  constructor(run: (input: string) => void) {
    const suggestion = ([what, input]: [string, string]): HTMLElement => {
      const element = button(h("span", {}, what), () => run(input), "suggestion");
      element.append(h("code", {}, input.split("\n", 1)[0]));
      return h("li", {}, element);
    };
    const game = h("div", "outputs");
    void runInto(game, { text: LIVE_GAME }, { session: this.session });
    const rules = "You lay dominoes upright, and cgt lays them flat. Whoever cannot move loses.";
    const live = h("section", "live-game", h("h2", {}, "Play Domineering"), h("p", "note", rules), game);
    const examples = h("section", {}, h("h2", {}, "Or try one of these"), h("ul", {}, ...SUGGESTIONS.map(suggestion)));
    this.samples = h("div", "samples", live, examples);
  }

  close(): void {
    this.session.reset();
    this.introduction.remove();
    this.samples.remove();
  }
}
