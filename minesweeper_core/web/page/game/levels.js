/** The buttons that start a Beginner, Intermediate or Expert game. */

import { fill, html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";

export class Levels {
  element = html("div", { class: "levels", role: "group", "aria-label": "New game at a level" });
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** The keys 1, 2 and 3. */
  get keys() {
    return Object.fromEntries([0, 1, 2].map((place) => [place + 1, () => this.#start(place)]));
  }

  /** @param {import("./turns.js").State} state */
  show({ levels, title }) {
    if (!this.element.hasChildNodes()) {
      const buttons = levels.map((name, place) =>
        button(name, () => this.#start(place), { style: "quiet", key: String(place + 1) }),
      );
      fill(this.element, ...buttons);
    }
    for (const each of this.element.children) {
      const isCurrent = String(each.textContent === title);
      if (each.ariaCurrent !== isCurrent) setAttributes(each, { "aria-current": isCurrent });
    }
  }

  /** @param {number} place */
  #start(place) {
    this.#game.board.focus();
    return this.#game.open("new_game.level", { name: this.#game.turns.state?.levels[place] });
  }
}
