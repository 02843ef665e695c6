/** The bar above the board: the kind of game, the counter, the timer, and ways to other games. */

import { html, setText } from "../dom.js";
import { clock } from "../figures.js";
import { icon } from "../shell/icons.js";
import { buttonFor } from "./commands.js";

const TICK_MS = 100;

export class Panel {
  #title = html("b");
  #subtitle = html("small");
  #mines = html("span");
  #time = html("span");
  /** The time that Python last gave, and when that was if the timer is running. */
  #timer = { seconds: 0, since: /** @type {number | null} */ (null) };
  /** @type {import("./turns.js").State | null} */
  #shown = null;

  /**
   * @param {import("./commands.js").Commands} commands
   * @param {AbortSignal} signal
   */
  constructor(commands, signal) {
    const kind = buttonFor(commands.choose, "quiet kind");
    kind.lastElementChild?.classList.add("unseen");
    kind.append(html("span", { class: "name" }, this.#title, " ", this.#subtitle));
    const restart = buttonFor(
      { ...commands.next, label: "Start again", icon: "face" },
      "icon-only restart",
    );
    restart.prepend(icon("faceWon"), icon("faceLost")); // The style sheet shows one of the three faces.
    const mines = { class: "gauge mines", role: "group", "aria-label": "Mines left" };
    const time = { class: "gauge", role: "timer", "aria-label": "Time" };
    const gauges = html(
      "div",
      { class: "gauges" },
      html("div", mines, icon("flag"), this.#mines),
      restart,
      html("div", time, icon("timer"), this.#time),
    );
    const more = html(
      "div",
      { class: "ways" },
      buttonFor(commands.daily, "quiet icon-only"),
      buttonFor(commands.saves, "quiet icon-only"),
      buttonFor(commands.settings, "quiet icon-only"),
      buttonFor(commands.help, "quiet icon-only"),
    );
    this.element = html("div", { class: "panel" }, kind, gauges, more);

    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {import("./turns.js").State} state */
  show(state) {
    // Showing the same state again would set the running clock back to that state's time.
    if (state === this.#shown) return;
    this.#shown = state;
    setText(this.#title, state.title);
    setText(this.#subtitle, state.subtitle);
    setText(this.#mines, String(state.mines_left));
    const runs = state.status === "in_progress" && !state.covered;
    this.#timer = { seconds: state.seconds, since: runs ? performance.now() : null };
    this.#tick();
  }

  /** Stops the clock until the next state arrives. */
  stopTimer() {
    this.#timer = { seconds: this.#seconds, since: null };
  }

  get #seconds() {
    const { seconds, since } = this.#timer;
    return seconds + (since === null ? 0 : performance.now() - since) / 1000;
  }

  #tick() {
    setText(this.#time, clock(this.#seconds));
  }
}
