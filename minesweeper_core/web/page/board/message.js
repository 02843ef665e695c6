/** The words that go with a board. Pointing at a cell's name, such as (3,4), rings that cell. */

import { fill, html } from "../dom.js";

/**
 * Words, and the cells that they are about, as `drawings.py` gives them.
 * @typedef {object} Explanation
 * @property {string} text
 * @property {import("./board.js").Marks} [marks]
 * @property {import("./board.js").Position | null} [focus] The cell to bring into sight.
 * @property {boolean} [has_more] Whether another press of the hint tells more.
 */

const CELL_NAME = /(\(\d+, ?\d+\))/;

export class Message {
  /** It has a size of its own and scrolls, so the board never moves for it. */
  element = html("div", { class: "message", role: "status", tabindex: 0 });
  #board;

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {import("../dom.js").Child[]} parts A string becomes a paragraph. */
  show(...parts) {
    this.#board.spotlight(null);
    fill(
      this.element,
      ...parts.map((part) => (part && typeof part === "string" ? this.#paragraph(part) : part)),
    );
  }

  /** @param {string} text */
  #paragraph(text) {
    const pieces = text.split(CELL_NAME).map((piece, i) => (i % 2 ? this.#cellName(piece) : piece));
    return html("p", {}, ...pieces);
  }

  /** @param {string} name */
  #cellName(name) {
    const [x, y] = name.slice(1, -1).split(",").map(Number);
    const element = html("span", { class: "cell-name" }, name);
    element.addEventListener("mouseenter", () => this.#board.spotlight([x, y]));
    element.addEventListener("mouseleave", () => this.#board.spotlight(null));
    element.addEventListener("click", () => this.#board.scrollTo([x, y]));
    return element;
  }
}
