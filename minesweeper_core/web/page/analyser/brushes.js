/** What a click, a drag or a key puts in a cell. */

import { nameOf } from "../board/cells.js";
import { loadShape } from "../board/shapes.js";
import { html, setAttributes } from "../dom.js";
import { button } from "../shell/controls.js";
import { symbolAt } from "../study/position.js";
import { tile } from "../study/tile.js";

/** @typedef {import("../board/board.js").Position} Cell */

const NUMBERS = [..."0123456789ABCDE"];
const MOST_ON_SQUARES = 8;
const STROKE_PIXELS = 4;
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
  #lastPoint = { clientX: 0, clientY: 0 };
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
      const brush = button(NAMES[symbol] ?? nameOf(symbol), () => this.#choose(symbol), {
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
    board.grid.addEventListener("mousedown", (event) => this.#startStroke(event));
    board.grid.addEventListener("mousemove", (event) => this.#drag(event));
    this.#offerUpTo(MOST_ON_SQUARES);
  }

  /** Offers the numbers that a cell of the draft's tiling can show. */
  async show() {
    const counts = (await loadShape(this.#draft.position))?.neighbours.map(({ length }) => length);
    this.#offerUpTo(counts ? Math.max(...new Set(counts)) : MOST_ON_SQUARES);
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

  /** The keys that paint. Each acts on the cell under the cursor, whatever the brush. */
  keys() {
    /** @param {string} symbol */
    const put = (symbol) => () =>
      this.#buttons.get(symbol)?.hidden || this.#draft.put(this.#board.cursor, symbol);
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

  /** @param {number} most */
  #offerUpTo(most) {
    NUMBERS.forEach((symbol, number) => {
      const brush = /** @type {HTMLElement} */ (this.#buttons.get(symbol));
      brush.hidden = number > most;
    });
    if (this.#buttons.get(this.#brush)?.hidden) this.#choose("0");
  }

  /** @param {string} brush */
  #choose(brush) {
    this.#brush = brush;
    this.#buttons.forEach((element, each) => {
      setAttributes(element, { "aria-pressed": String(each === brush) });
    });
  }

  /** @param {MouseEvent} event */
  #startStroke(event) {
    this.#lastPoint = event;
    this.#beforeStroke = this.#draft.position;
    addEventListener("mouseup", () => (this.#beforeStroke = undefined), { once: true });
  }

  /**
   * Paints the line from the pointer's last place to this one, as a quick hand skips cells.
   * @param {MouseEvent} event
   */
  #drag(event) {
    if (!this.#beforeStroke || event.buttons !== 1 || this.#brush === WHY) return;
    const { clientX, clientY } = this.#lastPoint;
    const [across, down] = [event.clientX - clientX, event.clientY - clientY];
    const steps = Math.ceil(Math.hypot(across, down) / STROKE_PIXELS) || 1;
    const cells = Array.from({ length: steps + 1 }, (_, step) => {
      const [x, y] = [clientX + (across * step) / steps, clientY + (down * step) / steps];
      return this.#board.positionOf(document.elementFromPoint(x, y));
    });
    this.#lastPoint = event;
    for (const cell of new Set(cells)) {
      if (cell) this.#draft.put(cell, this.#brush, this.#beforeStroke);
    }
  }
}
