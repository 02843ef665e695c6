/** The buttons below the board: help while the game runs, and what to do next once it is over. */

import { html, setAttributes } from "../dom.js";
import { icon } from "../shell/icons.js";
import { VIEWS } from "../views.js";
import { buttonFor } from "./commands.js";

export class Tools {
  #buttons;
  #whilePlaying;
  #onceOver;

  /** @param {import("./commands.js").Commands} commands */
  constructor(commands) {
    this.#buttons = {
      undo: buttonFor(commands.undo),
      redo: buttonFor(commands.redo),
      hint: buttonFor(commands.hint),
      why: buttonFor(commands.why),
      odds: buttonFor(commands.odds),
      pause: buttonFor(commands.pause),
      flags: buttonFor(commands.flags, "for-touch"),
    };
    const { redo, hint, odds, pause, flags } = this.#buttons;
    this.#whilePlaying = [redo, hint, odds, pause, flags];
    this.#onceOver = [
      buttonFor(commands.again),
      ...reviewLink(),
      buttonFor(commands.share),
      buttonFor(commands.next, "primary"),
    ];
    this.element = html(
      "div",
      { class: "tools" },
      ...Object.values(this.#buttons),
      ...this.#onceOver,
    );
    this.resume = buttonFor(commands.resume, "primary resume");
  }

  /**
   * @param {import("./turns.js").State} state
   * @param {import("./game.js").Modes} modes
   */
  show(state, modes) {
    const { undo, redo, why, odds, pause, flags } = this.#buttons;
    this.resume.lastElementChild?.replaceChildren(state.waiting ? "Start" : "Go on");
    for (const tool of this.#whilePlaying) tool.hidden = state.result !== null;
    for (const tool of this.#onceOver) tool.hidden = state.result === null;
    // A button that was really disabled would drop the keyboard's focus.
    setAttributes(undo, { "aria-disabled": String(!state.can_undo) });
    setAttributes(redo, { "aria-disabled": String(!state.can_redo) });
    setAttributes(pause, {
      "aria-disabled": String(state.status !== "in_progress"),
      "aria-pressed": String(state.paused),
    });
    setAttributes(why, { "aria-pressed": String(modes.why) });
    setAttributes(odds, { "aria-pressed": String(modes.odds) });
    setAttributes(flags, { "aria-pressed": String(modes.flags) });
  }
}

/** A link to the review of the game just played, if the page has that view. */
function reviewLink() {
  return VIEWS.filter((view) => view.routes.includes("review")).map((view) =>
    html("a", { class: "button", href: "#review" }, icon(view.icon), html("span", {}, view.label)),
  );
}
