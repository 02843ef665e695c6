/** What a click, a drag or a key puts in a cell. */

import { html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";
import { symbolAt } from "../study/position.js";
import { tile } from "../study/tile.js";

/** @typedef {import("../board/board.js").Position} Cell */

const NUMBERS = [..."012345678"];
const NAMES = /** @type {Record<string, string>} */ ({ H: "Hidden", F: "Flag", 0: "Empty" });
/** The one brush that asks, and changes nothing. */
const WHY = "why";

export class Brushes {
  #brush = "1";
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  /**
   * The position as it was when the mouse went down, until the mouse is up again.
   * @type {import("../study/position.js").Position | undefined}
   */
  #beforeStroke;
  #board;
  #draft;
  #askWhy;

  /**
   * @param {import("../board/board.js").Board} board
   * @param {import("./draft.js").Draft} draft
   * @param {(cell: Cell) => void} askWhy
   */
  constructor(board, draft, askWhy) {
    this.#board = board;
    this.#draft = draft;
    this.#askWhy = askWhy;
    for (const symbol of [...NUMBERS, "H", "F"]) {
      const brush = button(NAMES[symbol] ?? symbol, () => this.#choose(symbol), {
        style: "icon-only",
      });
      brush.append(tile(symbol));
      this.#buttons.set(symbol, brush);
    }
    this.#buttons.set(
      WHY,
      button("Why", () => this.#choose(WHY), { icon: "why", key: "w" }),
    );
    const attributes = { class: "brushes", role: "group", "aria-label": "What a click does" };
    this.element = html("div", attributes, ...this.#buttons.values());
    this.#choose(this.#brush);
    board.grid.addEventListener("mousedown", () => this.#startStroke());
    board.grid.addEventListener("mouseover", (event) => this.#drag(event));
  }

  /** @param {import("../board/board.js").Gesture} gesture */
  apply({ click, x, y }) {
    if (click === "flag") {
      this.#toggleFlag([x, y]);
    } else if (click === "chord" || this.#brush === WHY) {
      this.#askWhy([x, y]);
    } else {
      this.#draft.put([x, y], this.#brush, this.#beforeStroke);
    }
  }

  /** Each acts on the cell under the cursor, whatever the brush. */
  keys() {
    /** @param {string} symbol */
    const put = (symbol) => () => this.#draft.put(this.#board.cursor, symbol);
    return {
      ...Object.fromEntries(NUMBERS.map((number) => [number, put(number)])),
      Backspace: put("H"),
      Delete: put("H"),
      f: () => this.#toggleFlag(this.#board.cursor),
      w: () => this.#askWhy(this.#board.cursor),
    };
  }

  /** @param {Cell} cell */
  #toggleFlag(cell) {
    this.#draft.put(cell, symbolAt(this.#draft.position, cell) === "F" ? "H" : "F");
  }

  /** @param {string} brush */
  #choose(brush) {
    this.#brush = brush;
    this.#buttons.forEach((element, each) => {
      setAttributes(element, { "aria-pressed": String(each === brush) });
    });
  }

  #startStroke() {
    this.#beforeStroke = this.#draft.position;
    addEventListener("mouseup", () => (this.#beforeStroke = undefined), { once: true });
  }

  /**
   * Paints the line from the cell that a drag leaves to the one that it enters, as a quick hand
   * skips those between.
   * @param {MouseEvent} event
   */
  #drag({ buttons, relatedTarget, target }) {
    const [from, to] = [this.#board.positionOf(relatedTarget), this.#board.positionOf(target)];
    if (!from || !to || buttons !== 1 || this.#brush === WHY) return;
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const steps = Math.max(Math.abs(across), Math.abs(down), 1);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [from[0] + (across * step) / steps, from[1] + (down * step) / steps];
      this.#draft.put([Math.round(x), Math.round(y)], this.#brush, this.#beforeStroke);
    }
  }
}
