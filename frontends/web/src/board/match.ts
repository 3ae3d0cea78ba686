// A game against perfect play.

import { button, checkbox, fill, h, paged, select } from "../dom.ts";
import type { Move, Place, Player, Terms } from "../engine/protocol.ts";
import type { Session } from "../engine/session.ts";
import { namedSteps } from "../engine/steps.ts";
import { Inquiry } from "../output/activity.ts";
import type { MatchState } from "../store/records.ts";
import { Board } from "./board.ts";
import { Choice } from "./choice.ts";
import { opponent, verdict } from "./players.ts";

/** The user sees their own move for this long before the reply. */
const PAUSE_MS = 450;
const MOVES_AT_ONCE = 60;
const SCALE = 2.6;

export class MatchView {
  readonly element: HTMLElement;
  private readonly state: MatchState;
  private readonly forecast = h("div", "forecast");
  private readonly status = h("div", { class: "status", role: "status" });
  private readonly advice = h("div", { class: "advice", role: "status" });
  private readonly value = h("div", "value");
  private readonly controls = h("div", "controls");
  private readonly list = h("details", "moves");
  private readonly board = new Board(SCALE, (part, site) => {
    this.point(part, site);
  });
  private inquiry: Inquiry;
  /** It has no moves while it is not the user's turn. */
  private choice = new Choice([]);
  private pointable: Set<number>[] = [];
  private hinted: Move | undefined;
  private lastMove = "";
  /** Where the last move was made, for as long as the picture has the same sites. */
  private trace: Move | undefined;
  private siteCounts = "";

  constructor(
    private readonly session: Session,
    private readonly terms: Terms,
    kept: MatchState | undefined,
    private readonly keep: (state: MatchState) => void,
  ) {
    const { first, user, isMisere } = terms;
    this.state = { steps: [], first, user, isMisere, showsValue: false, ...kept };
    this.inquiry = new Inquiry(session);
    const parts = [this.forecast, this.board.element, this.status, this.value, this.advice, this.controls, this.list];
    this.element = h("div", { class: "match", role: "group", "aria-label": "Game", tabindex: "-1" }, ...parts);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.cancel();
    });
    this.showControls();
    void this.show();
  }

  /** Takes over the game as another tab has played it. */
  follow(state: MatchState): void {
    if (JSON.stringify(MatchView.essence(state)) === JSON.stringify(MatchView.essence(this.state))) return;
    Object.assign(this.state, state);
    [this.lastMove, this.trace] = ["", undefined];
    this.showControls();
    void this.show();
  }

  private static essence({ steps, first, user, isMisere, showsValue }: MatchState): unknown[] {
    return [steps.map((step) => Object.values<string | number>(step)), first, user, isMisere, showsValue];
  }

  private get place(): Place {
    return { start: this.terms.key, steps: this.state.steps };
  }

  private get mover(): Player {
    return this.state.steps.length % 2 === 0 ? this.state.first : opponent(this.state.first);
  }

  private isUsers(player: Player): boolean {
    return this.state.user === "both" || this.state.user === player;
  }

  private showControls(): void {
    const { user, first, isMisere, showsValue } = this.state;
    const undo = (): void => {
      const last = this.state.steps.findLastIndex((step) => this.isUsers(step.player));
      if (last < 0) fill(this.advice, "You have made no move yet.");
      else this.change({ steps: this.state.steps.slice(0, last) });
    };
    fill(
      this.controls,
      button("Hint", () => this.hint()),
      button("Undo", undo),
      button("Restart", () => this.change({ steps: [] })),
      select("You play", ["Left", "Right", "both"], user, (user) => this.change({ user })),
      select("First", ["Left", "Right"], first, (first) => this.change({ first, steps: [] })),
      checkbox("Misère", isMisere, (isMisere) => this.change({ isMisere })),
      checkbox("Show the value", showsValue, (showsValue) => this.change({ showsValue }, this.lastMove, this.trace)),
    );
  }

  private change(changes: Partial<MatchState>, lastMove = "", trace?: Move): void {
    Object.assign(this.state, changes);
    this.lastMove = lastMove;
    this.trace = trace;
    this.keep(this.state);
    void this.show();
  }

  private make(index: number, moves: Move[]): void {
    const player = this.mover;
    const said = `${this.state.user === player ? "You" : player} moved to ${moves[index]?.text ?? ""}. `;
    this.change({ steps: [...this.state.steps, { player, name: moves[index]?.name ?? "" }] }, said, moves[index]);
  }

  private async show(): Promise<void> {
    this.inquiry.withdraw();
    const inquiry = (this.inquiry = new Inquiry(this.session));
    const { place, mover } = this;
    this.offer([]);
    fill(this.value);
    const drawings = await inquiry.patiently(this.advice, ["drawings", place]);
    if (!drawings) return;
    const steps = await namedSteps(this.session, place).catch(() => undefined);
    if (inquiry.isWithdrawn) return;
    if (steps) return this.change({ steps });
    const siteCounts = drawings.map((drawing) => drawing.sites.length).join();
    if (siteCounts !== this.siteCounts) this.trace = undefined;
    this.siteCounts = siteCounts;
    this.board.draw(drawings);
    this.refresh();
    const moves = await inquiry.patiently(this.advice, ["moves", place, mover]);
    if (!moves) return;
    void this.showForecast(inquiry);
    if (this.state.showsValue) void this.showValue(inquiry);
    if (moves.length === 0) {
      const winner = this.state.isMisere ? mover : opponent(mover);
      const result = this.state.user === winner ? "You win." : `${winner} wins.`;
      fill(this.status, `${this.lastMove}${mover} cannot move. `, h("strong", {}, result));
    } else if (this.isUsers(mover)) {
      const isNew = place.steps.length === 0 && moves.some((move) => move.gestures.length > 0);
      fill(
        this.status,
        this.lastMove,
        h("strong", {}, `Your move, as ${mover}.`),
        isNew && " Click the picture to make it.",
      );
      this.offer(moves);
    } else {
      fill(this.status, this.lastMove, h("strong", {}, `${mover} is to move.`));
      await this.reply(inquiry, moves);
    }
  }

  private async showForecast(inquiry: Inquiry): Promise<void> {
    const { first, isMisere } = this.state;
    const terms = `${first} starts, and the last to move ${isMisere ? "loses" : "wins"}. `;
    if (this.forecast.dataset.terms === terms) return;
    const slot = h("span");
    delete this.forecast.dataset.terms;
    fill(this.forecast, terms, slot);
    const winner = await inquiry.patiently(slot, ["winner", { ...this.place, steps: [] }, first, isMisere]);
    if (winner === undefined) return;
    fill(slot, `With best play, ${verdict(winner)}.`);
    this.forecast.dataset.terms = terms;
  }

  private async showValue(inquiry: Inquiry): Promise<void> {
    const { isMisere } = this.state;
    const value = await inquiry.patiently(this.value, ["apply", this.place, isMisere ? "misere_outcome" : "canonical"]);
    if (value) fill(this.value, isMisere ? "Misère outcome: " : "Value: ", h("code", {}, value.text));
  }

  private async reply(inquiry: Inquiry, moves: Move[]): Promise<void> {
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const guess = button(`Let ${this.mover} guess`, () => this.make(Math.floor(Math.random() * moves.length), moves));
    const good = await inquiry.patiently(this.advice, ["goodMove", this.place, this.mover, this.state.isMisere], guess);
    await pause;
    if (good !== undefined && !inquiry.isWithdrawn) this.make(good ?? 0, moves);
  }

  private async hint(): Promise<void> {
    const { inquiry, choice, place, mover } = this;
    if (choice.moves.length === 0) return;
    const good = await inquiry.patiently(this.advice, ["goodMove", place, mover, this.state.isMisere]);
    if (good === null) fill(this.advice, "Every move loses against best play.");
    if (good === null || good === undefined) return;
    const winner = await inquiry.patiently(this.advice, ["winner", place, mover, this.state.isMisere]);
    if (winner === undefined) return;
    this.hinted = choice.moves[good];
    choice.clear();
    this.refresh();
    const move = button(this.hinted?.text, () => this.make(good, choice.moves), "move");
    fill(this.advice, winner === null ? "No move wins, but this one draws: " : "A winning move: ", move);
  }

  private offer(moves: Move[]): void {
    this.choice = new Choice(moves);
    this.pointable = this.choice.openSites();
    this.hinted = undefined;
    this.list.open ||= moves.some((move) => move.gestures.length === 0);
    this.refresh();
  }

  private point(part: number, site: number): void {
    const index = this.choice.point(part, site);
    if (index === undefined) this.refresh();
    else this.make(index, this.choice.moves);
  }

  private cancel(): void {
    this.choice.clear();
    this.refresh();
  }

  /** Shows how far the user has got in choosing a move. */
  private refresh(): void {
    const { choice, hinted, trace } = this;
    // A control that is about to go would take the focus with it.
    if (document.activeElement?.closest(".moves button, .advice")?.closest(".match") === this.element) {
      this.element.focus({ preventScroll: true });
    }
    const open = choice.openSites();
    this.board.mark((part, site) => ({
      isEnabled: this.pointable[part]?.has(site) ?? false,
      isChosen: choice.has(part, site),
      isNext: choice.isBegun && !choice.has(part, site) && (open[part]?.has(site) ?? false),
      isHinted: hinted?.part === part && (hinted.gestures[0]?.includes(site) ?? false),
      isLast: trace?.part === part && (trace.gestures[0]?.includes(site) ?? false),
    }));
    const [remaining, complete] = [choice.remaining(), choice.complete()];
    const mayGoOn = open.some((sites, part) => [...sites].some((site) => !choice.has(part, site)));
    if (choice.isBegun) {
      const confirm = complete !== undefined && button("Make this move", () => this.make(complete, choice.moves));
      const words = mayGoOn ? "Go on to a marked place. " : "Choose from the list. ";
      fill(
        this.advice,
        words,
        confirm,
        button("Cancel", () => this.cancel()),
      );
      this.list.open ||= !mayGoOn;
    } else {
      fill(this.advice);
    }
    const items = h("ul");
    const item = (index: number): HTMLElement =>
      h(
        "li",
        {},
        button(choice.moves[index]?.text, () => this.make(index, choice.moves), "move"),
      );
    const more = paged(items, remaining, MOVES_AT_ONCE, item);
    fill(this.list, h("summary", {}, `List of moves (${String(remaining.length)})`), items, more);
  }
}
